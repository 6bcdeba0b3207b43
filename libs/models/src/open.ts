import type { Host } from "@tripmate/platform";
import { ask } from "./ask.ts";
import type { ModelProvider } from "./model.ts";
import { readModelSettings } from "./settings.ts";

export type ModelHost = Pick<Host, "env" | "log" | "store" | "onClose">;

/** Null in rules mode. Checks the settings and calls nothing: a bad one throws `SettingError`. */
export async function openModel(
  host: ModelHost,
  { agent }: { agent: string },
): Promise<ModelProvider | null> {
  const settings = readModelSettings(host.env, agent);
  if (!settings) return null;

  // Imported here so that rules mode never loads the client or the price list.
  const { openTransport } = await import("./transport.ts");
  const transport = await openTransport(settings, host);
  host.onClose(() => transport.close());

  return {
    name: settings.name,
    contextTokens: settings.contextTokens,
    chat: (request, scope) => transport.send(request, scope),
    bind: (scope) => ({
      ask: (question) => ask(question, settings, (request) => transport.send(request, scope)),
    }),
  };
}
