import { abortable, messageOf, type Logger, type Redact } from "@tripmate/platform";
import { httpStatusOf, isRpcError } from "./connection-errors.ts";
import type { LenientClient } from "./lenient-client.ts";
import type { RawResult } from "./replies.ts";
import { isTooLarge } from "./reply-limit.ts";
import type { ServerSpec } from "./server-spec.ts";
import { kindOfHttpStatus, ToolFailure } from "./tool-failure.ts";
import { readToolList, type ListedTool, type ToolList } from "./tool-list.ts";
import { withDeadline } from "./waiting.ts";

/** A command that would not start is not tried again for this long. */
const RESTART_DELAY_MS = 15_000;
const HEALTH_CHECK_MS = 5000;
const FIRST_LISTING_MS = 60_000;
const CLOSE_MS = 5000;
/** Starting one of our servers is slow only on a busy machine, which is no fault of the source. */
const OWN_START_MS = 60_000;
const LONGEST_DETAIL = 500;

export interface CallOptions {
  signal: AbortSignal;
  /** Covers connecting too. */
  timeoutMs: number;
  /** Sent as the request's `_meta`. */
  meta?: Record<string, unknown>;
  /** Whether to ask again when the connection was lost and the tool may already have run. */
  repeatable?: boolean;
}

interface Session {
  client: LenientClient;
  tools: ListedTool[];
  calls: Set<Promise<unknown>>;
  retired: boolean;
}

/** Tavily's tools were once spelled with hyphens. */
function findTool(tools: ListedTool[], name: string): ListedTool | undefined {
  const spelled = (spelling: string) => tools.find((tool) => tool.name === spelling);
  return spelled(name) ?? spelled(name.replaceAll("_", "-"));
}

/**
 * The connection to one server: made on first use, kept, and made anew when it dies.
 * Its methods throw a redacted `ToolFailure`, or the signal's reason.
 */
export class HeldConnection {
  readonly name: string;
  readonly spec: ServerSpec;
  readonly #log: Logger;
  readonly #redact: Redact;
  readonly #remarksLogged = new Set<string>();
  #session: Promise<Session> | undefined;
  #closed = false;

  constructor(name: string, spec: ServerSpec, log: Logger, redact: Redact) {
    this.name = name;
    this.spec = spec;
    this.#log = log;
    this.#redact = redact;
  }

  warm(): void {
    this.#open().catch((error: unknown) => {
      this.#log.warn({ server: this.name, problem: messageOf(error) }, "MCP server unavailable");
    });
  }

  listTools(options: CallOptions): Promise<ToolList> {
    return this.#request({ ...options, repeatable: true }, async (session, signal) => {
      const listed = this.#judge(await session.client.listUncheckedTools({ signal }));
      session.tools = listed.tools;
      return listed;
    });
  }

  callTool(name: string, args: Record<string, unknown>, options: CallOptions): Promise<RawResult> {
    return this.#request(options, ({ client, tools }, signal) => {
      const tool = findTool(tools, name);
      if (!tool) throw new ToolFailure("no_such_tool", name);
      const given = Object.entries(args).map(
        ([key, value]) => [tool.serverNames.get(key) ?? key, value] as const,
      );
      const params = {
        name: tool.name,
        arguments: Object.fromEntries(given),
        _meta: options.meta ?? {},
      };
      // With no output schema, a flaw in one cannot fail a call that has already had its effect.
      const toolDefinition = {
        name: tool.name,
        inputSchema: { ...tool.writtenSchema, type: "object" as const },
      };
      // The signal carries the deadline. This only lifts the client's own limit of a minute.
      return client.callTool(params, { signal, timeout: 2 * options.timeoutMs, toolDefinition });
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    const closing = this.#session?.then(({ client }) => client.close());
    if (closing) await abortable(closing, AbortSignal.timeout(CLOSE_MS)).catch(() => undefined);
  }

  async #request<Reply>(
    options: CallOptions,
    send: (session: Session, signal: AbortSignal) => Promise<Reply>,
  ): Promise<Reply> {
    const { origin, address } = this.spec;
    if (origin === "own" && address.transport === "stdio") {
      await withDeadline(options.signal, OWN_START_MS, (signal) => abortable(this.#open(), signal));
    }
    return withDeadline(options.signal, options.timeoutMs, async (signal) => {
      for (let attempt = 1; ; attempt++) {
        const session = await abortable(this.#open(), signal);
        const call = send(session, signal);
        session.calls.add(call);
        try {
          return await call;
        } catch (error) {
          if (signal.aborted) {
            if (!options.signal.aborted) this.#retireIfHung(session);
            throw error;
          }
          if (isTooLarge(error)) {
            // Its process is being ended.
            if (address.transport === "stdio") this.#retire(session);
            throw new ToolFailure("too_large", this.#detail(messageOf(error)));
          }
          const status = httpStatusOf(error);
          const sessionUnknown = status === 400 || status === 404;
          const lost = status === undefined && !isRpcError(error);
          if (sessionUnknown || lost) this.#retire(session);
          if (attempt === 1 && (sessionUnknown || (lost && options.repeatable))) continue;
          const kind = lost ? "unreachable" : kindOfHttpStatus(status);
          throw new ToolFailure(kind, this.#detail(messageOf(error)));
        } finally {
          session.calls.delete(call);
        }
      }
    });
  }

  #open(): Promise<Session> {
    if (this.#closed) return Promise.reject(new ToolFailure("unreachable", "shutting down"));
    return (this.#session ??= this.#connect());
  }

  async #connect(): Promise<Session> {
    let lastWords: string | undefined;
    let client: LenientClient | undefined;
    try {
      const { connect } = await import("./connect.ts");
      client = await connect(this.spec, (line) => {
        if (line.trim()) lastWords = line;
        this.#log.debug({ server: this.name, line: this.#detail(line) }, "MCP server log");
      });
      const signal = AbortSignal.timeout(FIRST_LISTING_MS);
      const { tools } = this.#judge(await client.listUncheckedTools({ signal }));
      const session = { client, tools, calls: new Set<Promise<unknown>>(), retired: false };
      client.onclose = () => this.#retire(session);
      return session;
    } catch (error) {
      await client?.close();
      const detail = this.#detail(lastWords ?? messageOf(error));
      if (this.spec.address.transport === "stdio") {
        const delayMs = this.spec.origin === "own" ? 0 : RESTART_DELAY_MS;
        setTimeout(() => (this.#session = undefined), delayMs).unref();
        throw new ToolFailure("not_started", detail);
      }
      this.#session = undefined;
      if (isTooLarge(error)) throw new ToolFailure("too_large", detail);
      const status = httpStatusOf(error);
      throw new ToolFailure(status ? kindOfHttpStatus(status) : "unreachable", detail);
    }
  }

  /** The list is renewed often, so each remark on it is logged only once. */
  #judge(unchecked: unknown[]): ToolList {
    const list = readToolList(this.name, this.spec, unchecked);
    const logOnce = (level: "warn" | "info", remark: string) => {
      if (this.#remarksLogged.has(remark)) return;
      this.#remarksLogged.add(remark);
      this.#log[level]({ server: this.name, remark: this.#detail(remark) }, "MCP tools");
    };
    for (const remark of list.unhonoured) logOnce("warn", remark);
    for (const remark of list.mended) logOnce("info", remark);
    return list;
  }

  /** The next request connects anew. Those under way get to finish first. */
  #retire(session: Session): void {
    if (session.retired) return;
    session.retired = true;
    this.#session = undefined;
    Promise.allSettled(session.calls)
      .then(() => session.client.close())
      .catch((error: unknown) => {
        this.#log.debug({ problem: this.#detail(messageOf(error)) }, "MCP connection not closed");
      });
  }

  /** One slow tool is no reason to restart a server that still answers. */
  #retireIfHung(session: Session): void {
    session.client
      .listUncheckedTools({ timeout: HEALTH_CHECK_MS })
      .catch(() => this.#retire(session));
  }

  #detail(text: string): string {
    return this.#redact(text).slice(0, LONGEST_DETAIL);
  }
}
