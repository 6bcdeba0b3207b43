import type { TestProject } from "vitest/node";
import { startOllama, type LiveModel } from "./ollama.ts";

declare module "vitest" {
  interface ProvidedContext {
    liveModel: LiveModel["env"];
  }
}

/** One server for every live test, which reads its settings with `inject("liveModel")`. */
export async function setup(project: TestProject): Promise<() => Promise<void>> {
  const ollama = await startOllama();
  project.provide("liveModel", ollama.env);
  return () => ollama.close();
}
