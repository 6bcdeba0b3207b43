import { createInterface } from "node:readline";
import { stdinAsText } from "./stdin.ts";
import { say } from "./text.ts";

/** Shows a label and gives the next line, or undefined once the input has ended. */
export type Prompt = (label: string) => Promise<string | undefined>;

/** Reads stdin, typed or piped. Open it once: a second reader would lose lines. */
export function openPrompt(): Prompt {
  // The terminal does the line editing, so Ctrl-C stays a signal.
  const reader = createInterface({ input: stdinAsText(), terminal: false });
  const lines = reader[Symbol.asyncIterator]();

  return async (label) => {
    process.stderr.write(label);
    const line = await lines.next();
    if (line.done || !process.stdin.isTTY) say("");
    return line.done ? undefined : line.value.trim();
  };
}
