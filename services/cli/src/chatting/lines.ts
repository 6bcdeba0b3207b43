import { homedir } from "node:os";
import { createInterface } from "node:readline";
import { stdinAsText } from "../terminal/stdin.ts";

const QUOTED = /^(["'])(?<path>.+)\1$/;
const ESCAPED = /\\([ ()&'])/g;

/** A file dragged into a terminal arrives in quotes, or with its spaces escaped. */
export function pathIn(typed: string): string {
  const quoted = QUOTED.exec(typed)?.groups?.["path"];
  return quoted ?? typed.replaceAll(ESCAPED, "$1").replace(/^~(?=\/)/, homedir);
}

/**
 * Stdin's lines, trimmed. In a terminal, Ctrl-C at the prompt ends them. While a line is being
 * handled it signals this process alone: from the terminal, it would stop the MCP servers too.
 */
export async function* readLines(): AsyncGenerator<string> {
  const terminal = process.stdin.isTTY && process.stderr.isTTY;
  const lines = createInterface({ input: stdinAsText(), output: process.stderr, terminal });
  let handling = false;
  let prompting = terminal;
  lines.on("close", () => (prompting = false));
  lines.on("SIGINT", () => {
    if (handling) process.kill(process.pid, "SIGINT");
    else lines.close();
  });
  function prompt(): void {
    if (prompting) lines.prompt();
  }

  try {
    prompt();
    for await (const line of lines) {
      handling = true;
      yield line.trim();
      handling = false;
      prompt();
    }
    if (terminal) process.stderr.write("\n");
  } finally {
    lines.close();
  }
}
