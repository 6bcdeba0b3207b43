import type { Route } from "@tripmate/contracts";
import { readPublicPath, type Host } from "@tripmate/platform";
import express, { type Request, type Response } from "express";
import { z } from "zod";
import { createAuthenticator, type Caller, type LinkHolder } from "./auth.ts";
import { bodyReaderFor } from "./body.ts";
import { HttpProblem, parseOrRefuse } from "./problem.ts";
import { queryCheckFor } from "./query.ts";
import { traced } from "./request-trace.ts";
import { UnreadReplies } from "./unread-replies.ts";
import { uploadReader, type Upload } from "./upload.ts";

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

type ParamNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamNames<Rest>
  : never;

/** A request that has passed its route's checks. */
export interface Call<Spec extends Route> {
  caller: Spec extends { signedLink: true } ? Caller | LinkHolder : Caller;
  params: Record<ParamNames<Spec["path"]>, string>;
  query: Parsed<Spec["query"]>;
  headers: Parsed<Spec["headers"]>;
  body: Spec extends { uploadBytes: number } ? Upload : Parsed<Spec["body"]>;
  response: Response;
  /** A signal that aborts when the caller leaves or the process starts to drain. */
  untilClosed: () => AbortSignal;
}

/** A handler returns its JSON reply, or nothing if there is none or it answered by itself. */
type Reply<Spec extends Route> = Spec extends { produces: unknown }
  ? Parsed<Spec["response"]> | undefined
  : Parsed<Spec["response"]>;

const LinkQuery = z.object({ token: z.string().optional() });

/** The routes of one service: each authenticates, then parses, then runs its handler. */
export class Api {
  readonly router = express.Router();
  /** Goes before every path that a reply names. */
  readonly publicPath: string;
  readonly unreadReplies = new UnreadReplies();
  readonly #host: Host;
  readonly #authenticator: ReturnType<typeof createAuthenticator>;
  readonly #methods = new Map<string, string[]>();
  readonly #held = new Set<AbortController>();

  constructor(host: Host) {
    this.publicPath = readPublicPath(host.env);
    this.#host = host;
    this.#authenticator = createAuthenticator(host);
  }

  route<Spec extends Route>(spec: Spec, handler: (call: Call<Spec>) => Promise<Reply<Spec>>): void {
    const path = spec.path.replaceAll(/\{(\w+)\}/g, ":$1");
    const readBody = spec.uploadBytes ? uploadReader(spec.uploadBytes) : bodyReaderFor(spec);
    const checkQuery = queryCheckFor(spec);
    this.#refuseOtherMethods(path, spec.method);
    this.router[spec.method](path, (request, response) =>
      traced({ route: spec.path, request, response, log: this.#host.log }, async () => {
        const caller = await this.#identify(spec, request);
        // A signed link names all that it reaches, and mail scanners add to its query.
        const tenant = "tenant" in caller ? caller.tenant : null;
        if (tenant) checkQuery(request.query, tenant);
        if (tenant) this.unreadReplies.checkRoom(tenant);
        const body = await readBody(request, response);
        const reply: unknown = await handler({
          caller,
          params: request.params,
          query: spec.query && parseOrRefuse(spec.query, request.query),
          headers: spec.headers && parseOrRefuse(spec.headers, request.headers),
          body,
          response,
          untilClosed: () => this.#untilClosed(response),
        } as Call<Spec>);
        // A burst passes the first check together. A write has taken effect, so it is answered.
        const isUnsentRead = spec.method === "get" && !response.headersSent;
        if (tenant && isUnsentRead) this.unreadReplies.checkRoom(tenant);
        if (reply !== undefined) response.status(spec.status).json(reply);
        else if (!response.headersSent) response.status(spec.status).end();
        if (tenant) this.unreadReplies.count(tenant, response);
      }),
    );
  }

  /** Ends every wait and stream, whose callers then reconnect to another replica. */
  release(): void {
    for (const held of this.#held) held.abort();
  }

  #identify(spec: Route, request: Request): Promise<Caller | LinkHolder> {
    const { token } = spec.signedLink ? parseOrRefuse(LinkQuery, request.query) : {};
    return token
      ? this.#authenticator.linkHolderOf(request, token)
      : this.#authenticator.callerOf(request, spec);
  }

  #untilClosed(response: Response): AbortSignal {
    const held = new AbortController();
    if (response.closed) return AbortSignal.abort();
    this.#held.add(held);
    response.once("close", () => {
      this.#held.delete(held);
      held.abort();
    });
    return held.signal;
  }

  #refuseOtherMethods(path: string, method: string): void {
    const known = this.#methods.get(path);
    const methods = known ?? [];
    methods.push(...(method === "get" ? ["GET", "HEAD"] : [method.toUpperCase()]));
    if (known) return;
    this.#methods.set(path, methods);
    this.router.all(path, (request, _response, next) => {
      if (!methods.includes(request.method)) {
        const allow = methods.join(", ");
        throw new HttpProblem(405, "method_not_allowed", `Use ${allow}.`, { headers: { allow } });
      }
      next();
    });
  }
}
