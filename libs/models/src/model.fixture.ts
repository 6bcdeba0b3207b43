import { randomUUID } from "node:crypto";
import { createLogger, type Env, type Store } from "@tripmate/platform";
import { onTestFinished } from "vitest";
import { z } from "zod";
import type { ModelScope, ModelUsage, Question } from "./model.ts";
import { openModel } from "./open.ts";

export const pickCity: Question<{ city: string }> = {
  name: "pick",
  instructions: "Pick a city.",
  data: { query: "somewhere with private-marker beaches" },
  schema: z.object({ city: z.string() }),
  maxOutputTokens: 200,
};

/** Opens a model as one replica would. Replicas that share a prefix belong to one fleet. */
export async function openReplica(store: Store, env: Env, prefix: string = randomUUID()) {
  const provider = await openModel(
    {
      env,
      log: createLogger({ TRIPMATE_LOG_LEVEL: "silent" }),
      store: { ...store, prefix },
      onClose: (close) => onTestFinished(close),
    },
    { agent: "hotel_agent" },
  );
  if (!provider) throw new Error("No model is set");

  const usage: ModelUsage[] = [];
  const controller = new AbortController();
  const scope: ModelScope = {
    signal: controller.signal,
    beforeModelCall: () => undefined,
    recordUsage: (spent) => usage.push(spent),
  };
  return { provider, scope, model: provider.bind(scope), usage, controller };
}
