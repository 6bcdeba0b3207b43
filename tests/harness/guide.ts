import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, symlink, mkdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import type { Env } from "@tripmate/platform";
import { marked, type Token } from "marked";
import { BUILT_CLI, cleanEnv } from "./cli.ts";

interface Example {
  script: string;
  /** What the guide says that it prints. */
  shown: string | undefined;
}

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
const END_OF_EXAMPLE = "\u001e";
const PRELUDE = `set -euo pipefail\ntripmate() { node "$TRIPMATE_SCRIPT" "$@"; }`;

function codeIn(token: Token | undefined, language: string): string | undefined {
  return token?.type === "code" && token.lang === language ? String(token.text) : undefined;
}

function examplesIn(markdown: string): Example[] {
  const tokens = marked.lexer(markdown).filter(({ type }) => type !== "space");
  return tokens.flatMap((token, at) => {
    const program = codeIn(token, "js");
    const script =
      codeIn(token, "sh") ?? (program && `node --input-type=module <<'END'\n${program}\nEND`);
    return script ? [{ script, shown: codeIn(tokens[at + 1], "text") }] : [];
  });
}

/** Whether the output has the pieces of `shown`, in order. Lines and "…" separate the pieces. */
function agrees(output: string, shown: string): boolean {
  let from = 0;
  return shown.split(/…|\n/).every((piece) => {
    const at = output.indexOf(piece, from);
    from = at + piece.length;
    return at >= 0;
  });
}

/** Runs a script in an empty project that has this checkout installed. */
async function runInProject(script: string, settings: Env) {
  const cwd = await mkdtemp(join(tmpdir(), "tripmate-test-guide-"));
  try {
    await mkdir(join(cwd, "node_modules"));
    await symlink(CHECKOUT, join(cwd, "node_modules/tripmate"));
    const PATH = [dirname(process.execPath), settings["PATH"] ?? process.env["PATH"]].join(
      delimiter,
    );
    const env = cleanEnv({ ...settings, PATH, TRIPMATE_SCRIPT: BUILT_CLI });
    const shell = spawn("bash", ["-c", script], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
    const [stdout, stderr] = await Promise.all([
      text(shell.stdout),
      text(shell.stderr),
      once(shell, "close"),
    ]);
    return { stdout, stderr };
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

/**
 * Runs a guide's `sh` and `js` blocks in order, in one shell, and gives what each printed.
 * Rejects when a command fails (give curl `--fail-with-body`), or when a `text` block right after
 * an example is not in its output. Blocks in other languages, `bash` included, are not run.
 */
export async function runGuide(markdown: string, settings: Env): Promise<string[]> {
  const examples = examplesIn(markdown);
  if (examples.length === 0) throw new Error("The guide has no examples");
  const steps = examples.map(({ script }) => `${script}\nprintf '${END_OF_EXAMPLE}'`);
  const { stdout, stderr } = await runInProject([PRELUDE, ...steps].join("\n"), settings);

  const outputs = stdout.split(END_OF_EXAMPLE);
  return examples.map(({ script, shown }, at) => {
    const output = outputs[at] ?? "";
    if (at === outputs.length - 1) {
      throw new Error(`This example failed:\n${script}\n\n${output}${stderr}`);
    }
    if (shown && !agrees(output, shown)) {
      throw new Error(`This example:\n${script}\n\nshould print:\n${shown}\n\nnot:\n${output}`);
    }
    return output;
  });
}
