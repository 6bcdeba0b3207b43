import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "@tripmate/platform/ports";
import { cacheFolder } from "@tripmate/platform/programs";
import { pathWith } from "@tripmate/testing/conda";
import { fetchWeights } from "./weights.ts";

const REPOSITORY = process.env["TRIPMATE_LIVE_MODEL"] || "HuggingFaceTB/SmolLM2-135M-Instruct";

export const CONTEXT_TOKENS = 4096;

/** ChatML, which SmolLM2 and Qwen share. One core is left to the fleet. */
const MODELFILE = `FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread ${Math.max(1, Math.min(4, availableParallelism() - 1))}
`;

export interface LiveModel {
  /** The settings that point a fleet at it. */
  env: Record<string, string>;
  close(): Promise<void>;
}

async function serve(env: NodeJS.ProcessEnv): Promise<() => Promise<void>> {
  const server = spawn("ollama", ["serve"], { env, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(server, "exit");
  let log = "";
  await new Promise<void>((resolve, reject) => {
    server.stderr.setEncoding("utf8").on("data", (text: string) => {
      log = (log + text).slice(-4000);
      if (log.includes("Listening on")) resolve();
    });
    exited.then(() => reject(new Error(`Ollama stopped:\n${log}`)), reject);
  });
  return async () => {
    server.kill();
    await exited;
  };
}

/** A real Ollama on loopback with a small model. Both are fetched once, into the user's cache. */
export async function startOllama(): Promise<LiveModel> {
  const weights = join(cacheFolder("models", process.env), REPOSITORY.replace("/", "--"));
  const [path] = await Promise.all([
    pathWith({ name: "ollama", packages: ["ollama=*=cpu*"], programs: ["ollama"] }),
    fetchWeights(REPOSITORY, weights),
  ]);

  const address = `127.0.0.1:${await freePort()}`;
  const env = {
    PATH: path,
    HOME: cacheFolder("ollama-home", process.env),
    OLLAMA_HOST: address,
    OLLAMA_CONTEXT_LENGTH: String(CONTEXT_TOKENS),
    OLLAMA_NO_CLOUD: "1",
  };
  const close = await serve(env);

  const name = REPOSITORY.toLowerCase();
  // On a slow machine, its progress spinner alone outgrows the default buffer.
  const options = { env, cwd: weights, maxBuffer: Infinity };
  const ollama = (...args: string[]) => promisify(execFile)("ollama", args, options);
  try {
    await writeFile(join(weights, "Modelfile"), MODELFILE);
    await ollama("create", name, "--quantize", "q8_0");
  } catch (error) {
    await close();
    throw error;
  }
  return {
    env: { TRIPMATE_MODEL: `ollama:${name}`, TRIPMATE_MODEL_URL: `http://${address}/v1` },
    close,
  };
}
