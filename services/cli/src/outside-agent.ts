import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { BadAgent, fromDefinition, serveOutsideAgent } from "@tripmate/agent";
import { queueNameOf } from "@tripmate/contracts";
import { messageOf, type Service } from "@tripmate/platform";

async function defaultExportOf(file: string): Promise<unknown> {
  if (!existsSync(file)) throw new BadAgent("there is no such file");
  try {
    return ((await import(pathToFileURL(resolve(file)).href)) as { default?: unknown }).default;
  } catch (error) {
    throw new BadAgent(`it cannot be loaded: ${messageOf(error)}`);
  }
}

/** The service that runs the agent in a user's file, by its queue's name. Throws `BadAgent`. */
export async function loadOutsideAgent(file: string): Promise<[name: string, service: Service]> {
  const agent = fromDefinition(await defaultExportOf(file));
  return [queueNameOf(agent.name), serveOutsideAgent(agent)];
}
