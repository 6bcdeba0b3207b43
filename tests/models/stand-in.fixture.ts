import { openReplica } from "@tripmate/models/model.fixture";
import type { Env, Store } from "@tripmate/platform";
import { startModel } from "@tripmate/testing/model";
import type { ProviderName } from "@tripmate/testing/providers/index";
import { tripModel } from "@tripmate/testing/trip-model";
import { onTestFinished } from "vitest";

/** The real client over one provider's stand-in, which answers the planner's questions. */
export async function openProvider(
  store: Store,
  name: ProviderName,
  env: Env | ((url: string) => Env) = {},
) {
  const server = await startModel({ provider: name, handler: tripModel });
  onTestFinished(() => server.close());
  const own = typeof env === "function" ? env(server.url) : env;
  return { server, ...(await openReplica(store, { ...server.env, ...own })) };
}

export const weatherIn = (...cities: string[]) => ({
  toolCalls: cities.map((city) => ({ name: "weather", arguments: { city } })),
});
