import { EventEmitter, once } from "node:events";
import type { LogLine } from "@tripmate/platform/child";

/** All that a fleet's processes have logged. */
export class Logs {
  readonly lines: LogLine[] = [];
  readonly #arrivals = new EventEmitter().setMaxListeners(0);

  readonly add = (line: LogLine): void => {
    this.lines.push(line);
    this.#arrivals.emit("line", line);
  };

  /** For the lines that come from now on. */
  onEach(listener: (line: LogLine) => void): void {
    this.#arrivals.on("line", listener);
  }

  /** The first line that matches, past or future. Pass `lines.length` to skip the past ones. */
  async waitFor(matches: (line: LogLine) => boolean, from = 0): Promise<LogLine> {
    for (let index = from; ; index++) {
      if (index >= this.lines.length) await once(this.#arrivals, "line");
      const line = this.lines[index];
      if (line && matches(line)) return line;
    }
  }

  text(): string {
    return this.lines.map((line) => JSON.stringify(line)).join("\n");
  }
}
