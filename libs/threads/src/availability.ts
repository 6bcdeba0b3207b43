import type { Env, Host } from "@tripmate/platform";

export const NO_MODEL = {
  code: "model_not_configured",
  message: "The assistant needs a model. Set TRIPMATE_MODEL, for example to ollama:qwen3.",
};

const keyOf = (prefix: string) => `${prefix}:assistant-has-model`;

export function namesAssistantModel(env: Env): boolean {
  return Boolean(env["TRIPMATE_MODEL"]?.trim() || env["TRIPMATE_MODEL_ASSISTANT"]?.trim());
}

/** The gateway may not share the assistant's settings, so the assistant says what it found. */
export async function announceModel({ store }: Host, hasModel: boolean): Promise<void> {
  await store.redis.set(keyOf(store.prefix), Number(hasModel));
}

/** Until an assistant has started, this process's own settings are the best guess. */
export async function assistantHasModel({ store, env }: Host): Promise<boolean> {
  const announced = await store.redis.get(keyOf(store.prefix));
  if (announced !== null) return announced === "1";
  return namesAssistantModel(env);
}
