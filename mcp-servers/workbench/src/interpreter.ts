import { randomUUID } from "node:crypto";
import { AnswerReader, type Reply } from "./answer-reader.ts";
import { startSandbox, type Sandbox, type SandboxSpec } from "./sandbox.ts";

const START_SECONDS = 30;
/** How long interrupted code has to stop before its interpreter is killed. */
const GRACE_MS = 3000;
const MOST_PRINTED = 10_000_000;

export interface Cell {
  code: string;
  /** Imports np, pd, plt and sns first. */
  plotting: boolean;
}

export interface Outcome extends Reply {
  printed: string;
  /** Why the server stopped the code, if it did. */
  stopped: "time" | "output" | "cancelled" | undefined;
  /** The interpreter did not live through the call. */
  ended: boolean;
}

/** One Python process and its variables. It is frozen between calls, and takes one at a time. */
export class Interpreter {
  readonly id = randomUUID();
  readonly #sandbox: Sandbox;
  #alive = true;
  #onOutput: ((chunk: string) => void) | undefined;
  #onEnd: (() => void) | undefined;

  private constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
    sandbox.output.setEncoding("utf8").on("data", (chunk: string) => this.#onOutput?.(chunk));
    void sandbox.ended.then(() => {
      this.#alive = false;
      this.#onEnd?.();
    });
  }

  /** Resolves once Python has answered. Rejects with the reason that it could not. */
  static async start(spec: SandboxSpec, attachments: string): Promise<Interpreter> {
    const sandbox = await startSandbox(spec, attachments);
    const interpreter = new Interpreter(sandbox);
    const first = await interpreter.run({ code: "", plotting: false }, START_SECONDS);
    if (!first.ended && first.error === null) return interpreter;
    interpreter.kill();
    throw new Error(
      (await sandbox.ended) || first.error || first.printed || "Python gave no answer",
    );
  }

  get alive(): boolean {
    return this.#alive;
  }

  kill(): void {
    this.#alive = false;
    this.#sandbox.signal("SIGKILL");
  }

  /** Code that must stop is interrupted first, so that its variables survive if they can. */
  async run(cell: Cell, seconds: number, signal?: AbortSignal): Promise<Outcome> {
    const marker = randomUUID();
    const reader = new AnswerReader(marker);
    let stopped: Outcome["stopped"];
    let timer = setTimeout(() => stop("time"), seconds * 1000);
    const stop = (reason: Outcome["stopped"]): void => {
      if (stopped) return;
      stopped = reason;
      this.#sandbox.signal("SIGINT");
      clearTimeout(timer);
      timer = setTimeout(() => this.kill(), GRACE_MS);
    };
    const cancel = (): void => stop("cancelled");
    signal?.addEventListener("abort", cancel);

    const reply = await new Promise<Reply | undefined>((resolve) => {
      if (!this.#alive) resolve(undefined);
      this.#onEnd = () => resolve(undefined);
      this.#onOutput = (chunk) => {
        const read = reader.read(chunk);
        if (reader.printedLength > MOST_PRINTED) stop("output");
        if (read === undefined) return;
        this.#onOutput = undefined;
        if (read === "unreadable") this.kill();
        else resolve(read);
      };
      this.#sandbox.signal("SIGCONT");
      this.#sandbox.input.write(`${JSON.stringify({ ...cell, marker })}\n`);
    });

    this.#sandbox.signal("SIGSTOP");
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
    return {
      error: null,
      pictures: [],
      ...reply,
      printed: reader.finish(),
      stopped,
      ended: !reply,
    };
  }
}
