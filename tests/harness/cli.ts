import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { fileURLToPath } from "node:url";
import type { Env } from "@tripmate/platform";

/** The bundle that `npm run build` makes: tests run what users run. */
export const BUILT_CLI = fileURLToPath(new URL("../../dist/js/tripmate.js", import.meta.url));

/** None of the developer's own settings or keys, and no outside source. */
export function cleanEnv(settings: Env = {}): Env {
  const { PATH, HOME, TMPDIR, XDG_CACHE_HOME } = process.env;
  return { PATH, HOME, TMPDIR, XDG_CACHE_HOME, TRIPMATE_OFFLINE: "1", ...settings };
}

interface CliOptions {
  /** Where `.env` is looked for. */
  readonly cwd: string;
  readonly env?: Env;
  /** Runs it at a terminal, whose whole screen is then `stdout`. */
  readonly terminal?: boolean;
  /** Another build's command line. */
  readonly program?: string;
}

/** Node cannot open a pseudo-terminal, and `script` differs between Linux and macOS. */
const IN_TERMINAL =
  "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";

export interface CliResult {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Starts `tripmate ARGS` with its stdin open. */
export function startCli(
  args: readonly string[],
  { cwd, env, terminal, program = BUILT_CLI }: CliOptions,
) {
  const options = { cwd, env: cleanEnv(env) };
  const child = terminal
    ? spawn("python3", ["-c", IN_TERMINAL, process.execPath, program, ...args], options)
    : spawn(process.execPath, [program, ...args], options);
  const output = { stdout: "", stderr: "" };
  const changes = new EventEmitter();
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      output[name] += text;
      changes.emit("output");
    });
  }
  const result = new Promise<CliResult>((resolve) => {
    child.once("close", (code) => resolve({ code, ...output }));
  });

  /** The first match in either stream, past or future. Rejects if the command ends without one. */
  async function waitFor(pattern: RegExp): Promise<RegExpExecArray> {
    for (;;) {
      const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr);
      if (match) return match;
      const next = await Promise.race([once(changes, "output"), result]);
      if ("code" in next) throw new Error(`It ended without ${String(pattern)}:\n${next.stderr}`);
    }
  }

  return { child, output, result, waitFor };
}

/** Runs `tripmate ARGS` to its end, with `input` as all of its stdin. */
export function runCli(
  args: readonly string[],
  options: CliOptions & { readonly input?: string },
): Promise<CliResult> {
  const { child, result } = startCli(args, options);
  child.stdin.end(options.input);
  return result;
}
