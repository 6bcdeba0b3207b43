import {
  startChild,
  type Child,
  type ChildOptions,
  type Exit,
  type LogLine,
} from "@tripmate/platform/child";
import { BUILT_CLI } from "./cli.ts";

export interface FleetProcessOptions extends ChildOptions {
  /** Another build's command line. */
  readonly program?: string | undefined;
}

/** One process of a test fleet. It keeps its API ports over a restart, and never restarts itself. */
export class FleetProcess {
  /** The services that it runs, or "mcp-NAME". */
  readonly names: readonly string[];
  readonly #args: readonly string[];
  readonly #options: FleetProcessOptions;
  #child: Child | undefined;
  #ready: LogLine | undefined;

  constructor(names: readonly string[], args: readonly string[], options: FleetProcessOptions) {
    this.names = names;
    this.#args = args;
    this.#options = options;
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  /** The base URL of each service in it that listens. */
  get urls(): Record<string, string> {
    return this.#ready?.urls ?? {};
  }

  /** The base of /healthz, /readyz and /metrics. It changes with each start. */
  get opsUrl(): string {
    return `http://127.0.0.1:${String(this.#ready?.ops_port)}`;
  }

  /** Resolves when it is ready. Does nothing to a process that is running. */
  async start(): Promise<void> {
    if (!this.#child) {
      const { program = BUILT_CLI, ...options } = this.#options;
      this.#child = startChild([program, ...this.#args], options);
      void this.#child.exited.then(() => (this.#child = undefined));
    }
    this.#ready = await this.#child.ready;
  }

  /** For a signal that does not end it, such as SIGSTOP or SIGCONT. */
  signal(signal: NodeJS.Signals): void {
    this.#child?.signal(signal);
  }

  /** Resolves once it has ended, with undefined if it was not running. */
  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<Exit | undefined> {
    this.signal(signal);
    return this.#child?.exited;
  }

  kill(): Promise<Exit | undefined> {
    return this.stop("SIGKILL");
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }
}
