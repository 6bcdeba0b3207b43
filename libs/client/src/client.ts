import {
  ROUTES,
  type AnswerRequest,
  type ApiEvent,
  type Approval,
  type Edit,
  type PlanFormat,
  type Preview,
  type ResumeRequest,
  type Route,
  type Run,
  type RunRequest,
  type Share,
} from "@tripmate/contracts";
import type { z } from "zod";
import { readEvents, type StreamOptions } from "./events.ts";
import { send, type Connection } from "./transport.ts";

type Routes = typeof ROUTES;
type Reply<Spec> = Spec extends { response: infer Schema extends z.ZodType }
  ? z.output<Schema>
  : undefined;

export interface CallOptions<Spec> {
  /** The value of each `{name}` in the route's path. */
  params?: Record<string, string>;
  query?: Spec extends { query: infer Schema extends z.ZodType } ? z.input<Schema> : never;
  body?: Spec extends { body: infer Schema extends z.ZodType } ? z.input<Schema> : Blob;
  headers?: Record<string, string>;
  signal?: AbortSignal | undefined;
}

/** POSTs that the server makes safe to repeat. */
const REPEATABLE_POSTS = new Set<Route>([ROUTES.resume, ROUTES.cancelRun]);

const TURN_ENDINGS = ["turn.completed", "turn.failed", "turn.cancelled"];

/** The TripMate API, for Node and for browsers. */
export class TripMateClient {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Any operation, by its OpenAPI `operationId`. */
  async call<Name extends keyof Routes>(
    name: Name,
    options: CallOptions<Routes[Name]> = {},
  ): Promise<Reply<Routes[Name]>> {
    const route: Route = ROUTES[name];
    const response = await this.fetch(name, options);
    // The reply is not parsed strictly, since a later server's enums may have grown.
    return (route.response ? await response.json() : undefined) as Reply<Routes[Name]>;
  }

  /** As `call`, for a reply that is not JSON. */
  fetch<Name extends keyof Routes>(
    name: Name,
    options: CallOptions<Routes[Name]> = {},
  ): Promise<Response> {
    const route: Route = ROUTES[name];
    const { params, query, ...rest } = options;
    const hasKey = options.headers?.["idempotency-key"] !== undefined;
    return send(this.#connection, {
      ...rest,
      method: route.method,
      path: pathOf(route, params),
      query,
      repeatable: ["get", "put"].includes(route.method) || hasKey || REPEATABLE_POSTS.has(route),
    });
  }

  /** Without a key of yours it makes one, so that its own retries never start a second run. */
  submit(request: RunRequest, { idempotencyKey = randomKey() } = {}): Promise<Run> {
    return this.call("createRun", {
      body: request,
      headers: { "idempotency-key": idempotencyKey },
    });
  }

  getRun(id: string): Promise<Run> {
    return this.call("getRun", { params: { id } });
  }

  /** The run once it awaits an answer or a decision, or has ended, however long that takes. */
  async wait(id: string, { signal }: { signal?: AbortSignal } = {}): Promise<Run> {
    for (;;) {
      const run = await this.call("getRun", { params: { id }, query: { wait: 30 }, signal });
      if (run.status !== "queued" && run.status !== "running") return run;
    }
  }

  /** The run's events, each once and in order, until it ends. It stays open while parked. */
  stream(id: string, options: StreamOptions = {}): AsyncGenerator<ApiEvent> {
    return readEvents(this.#connection, pathOf(ROUTES.streamRun, { id }), options);
  }

  /**
   * Answers a run that is `awaiting_input`. Without the question's number it asks for that first,
   * so that its own retries never answer the next question.
   */
  async answer(
    id: string,
    text: string,
    { questionNumber }: { questionNumber?: number | undefined } = {},
  ): Promise<Run> {
    const question_number = questionNumber ?? (await this.getRun(id)).question?.number;
    const response = await send(this.#connection, {
      method: ROUTES.answerRun.method,
      path: pathOf(ROUTES.answerRun, { id }),
      body: { text, question_number } satisfies AnswerRequest,
      repeatable: question_number !== undefined,
    });
    return (await response.json()) as Run;
  }

  decide(approvalId: string, decision: ResumeRequest): Promise<Approval> {
    return this.call("resume", { params: { id: approvalId }, body: decision });
  }

  /** What `amend` would make of these edits. Nothing is decided. */
  preview(approvalId: string, edits: Edit[]): Promise<Preview> {
    return this.call("previewEdits", { params: { id: approvalId }, body: { edits } });
  }

  cancel(id: string): Promise<Run> {
    return this.call("cancelRun", { params: { id } });
  }

  retry(id: string): Promise<Run> {
    return this.call("retryRun", { params: { id } });
  }

  delete(id: string): Promise<void> {
    return this.call("deleteRun", { params: { id } });
  }

  /** A read-only link to a completed run's plan: the one that it has, or else a new one. */
  share(id: string): Promise<Share> {
    return this.call("shareRun", { params: { id } });
  }

  withdrawShare(id: string): Promise<void> {
    return this.call("withdrawShare", { params: { id } });
  }

  /** Sends a message to the assistant, and gives its turn's events until that turn ends. */
  async *say(
    threadId: string,
    content: string,
    { signal }: Pick<StreamOptions, "signal"> = {},
  ): AsyncGenerator<ApiEvent> {
    const params = { id: threadId };
    const headers = { "idempotency-key": randomKey() };
    const { turn, last_event_id } = await this.call("sendMessage", {
      params,
      headers,
      body: { content },
      signal,
    });
    for await (const event of this.streamThread(threadId, { after: last_event_id, signal })) {
      if (event.data["turn"] !== turn) continue;
      yield event;
      if (TURN_ENDINGS.includes(event.type)) return;
    }
  }

  /** A thread's events, for as long as the thread exists. */
  streamThread(id: string, options: StreamOptions = {}): AsyncGenerator<ApiEvent> {
    return readEvents(this.#connection, pathOf(ROUTES.streamThread, { id }), options);
  }

  /** The draft or the final plan, as text in the given format. */
  async plan(id: string, format: PlanFormat = "md"): Promise<string> {
    return (await this.fetch("getPlan", { params: { id }, query: { format } })).text();
  }
}

function pathOf({ path }: Route, params: Record<string, string> = {}): string {
  return path.replaceAll(/\{(\w+)\}/g, (_, name: string) => {
    const value = params[name] ?? "";
    // In a URL these would lead to another route.
    if (["", ".", ".."].includes(value)) throw new TypeError(`"${value}" is not a valid ${name}`);
    return encodeURIComponent(value);
  });
}

/** `randomUUID` is missing from pages served over plain HTTP. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
