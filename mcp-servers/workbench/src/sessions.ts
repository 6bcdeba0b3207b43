import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { Attachments, type Files } from "./attachments.ts";
import { Interpreter, type Cell, type Outcome } from "./interpreter.ts";
import type { SandboxSpec } from "./sandbox.ts";

/** Files are cheaper to keep than an interpreter, so more sessions may hold them. */
const SESSIONS_PER_INTERPRETER = 4;
const BUSY = "Every Python interpreter is busy. Nothing was run: try again shortly.";

interface Session {
  readonly attachments: Attachments;
  interpreter?: Interpreter | "starting" | undefined;
  /** Calls under way or waiting. A session with none is idle. */
  calls: number;
  lastInLine: Promise<unknown>;
  expiry?: NodeJS.Timeout;
}

const holdsInterpreter = ({ interpreter }: Session): boolean =>
  interpreter === "starting" || interpreter?.alive === true;

function stopInterpreter({ interpreter }: Session): void {
  if (interpreter !== "starting") interpreter?.kill();
}

/** Each session's interpreter and files. When room runs out, the longest idle gives way. */
export class Sessions {
  readonly #spec: SandboxSpec;
  readonly #scratch: string;
  /** In order of last use. */
  readonly #sessions = new Map<string, Session>();

  constructor(spec: SandboxSpec, scratch: string) {
    this.#spec = spec;
    this.#scratch = scratch;
  }

  syncFiles(id: string, files: Files, signal: AbortSignal): Promise<string[]> {
    return this.#inTurn(id, signal, ({ attachments }) => attachments.sync(files));
  }

  /** Without a session's id, the interpreter serves this call alone. */
  async run(
    id: string | undefined,
    cell: Cell,
    signal: AbortSignal,
  ): Promise<Outcome & { interpreter: string }> {
    const key = id ?? randomUUID();
    try {
      return await this.#inTurn(key, signal, async (session) => {
        const interpreter = await this.#interpreterOf(session);
        signal.throwIfAborted();
        const outcome = await interpreter.run(cell, this.#spec.limits.callSeconds, signal);
        return { ...outcome, interpreter: interpreter.id };
      });
    } finally {
      if (id === undefined) this.#end(key);
    }
  }

  async #inTurn<Result>(
    id: string,
    signal: AbortSignal,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const session = this.#sessions.get(id) ?? this.#newSession();
    this.#sessions.delete(id);
    this.#sessions.set(id, session);
    clearTimeout(session.expiry);
    session.calls++;
    const result = session.lastInLine.then(() => {
      signal.throwIfAborted();
      return work(session);
    });
    session.lastInLine = result.catch(() => undefined);
    try {
      return await result;
    } finally {
      if (--session.calls === 0) {
        const idleMs = this.#spec.limits.idleSeconds * 1000;
        session.expiry = setTimeout(() => this.#end(id), idleMs).unref();
      }
    }
  }

  #newSession(): Session {
    if (this.#sessions.size >= this.#spec.limits.interpreters * SESSIONS_PER_INTERPRETER) {
      const [idleId] = [...this.#sessions].find(([, { calls }]) => calls === 0) ?? [];
      if (idleId === undefined) throw new Error(BUSY);
      this.#end(idleId);
    }
    const attachments = new Attachments(join(this.#scratch, randomUUID()));
    return { attachments, calls: 0, lastInLine: Promise.resolve() };
  }

  async #interpreterOf(session: Session): Promise<Interpreter> {
    if (session.interpreter !== "starting" && session.interpreter?.alive) {
      return session.interpreter;
    }

    const holders = [...this.#sessions.values()].filter(holdsInterpreter);
    if (holders.length >= this.#spec.limits.interpreters) {
      const idle = holders.find(({ calls }) => calls === 0);
      if (!idle) throw new Error(BUSY);
      stopInterpreter(idle);
    }

    session.interpreter = "starting";
    try {
      session.interpreter = await Interpreter.start(this.#spec, await session.attachments.folder());
      return session.interpreter;
    } catch (error) {
      session.interpreter = undefined;
      throw error;
    }
  }

  #end(id: string): void {
    const session = this.#sessions.get(id);
    if (!session) return;
    this.#sessions.delete(id);
    clearTimeout(session.expiry);
    stopInterpreter(session);
    // What cannot be removed now goes with the scratch folder.
    session.attachments.remove().catch(() => undefined);
  }
}
