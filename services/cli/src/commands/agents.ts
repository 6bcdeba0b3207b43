import type { AgentStatus } from "@tripmate/contracts";
import type { Env } from "@tripmate/platform";
import { withAgents } from "../fleet/agents.ts";
import { printJson, printPage, shorten, type Columns } from "../terminal/result.ts";
import { say } from "../terminal/text.ts";
import type { JsonOption } from "./options.ts";

function whenOf({ declaration }: AgentStatus): string {
  if (!declaration) return "-";
  return declaration.when === "always" ? "always" : shorten(declaration.when.keywords.join(", "));
}

const COLUMNS: Columns<AgentStatus> = {
  AGENT: (agent) => agent.name,
  FROM: (agent) => (agent.built_in ? "built in" : "outside"),
  WORKERS: (agent) => String(agent.workers),
  VERSION: ({ declaration }) => String(declaration?.version ?? "-"),
  AFTER: ({ declaration }) => declaration?.after ?? "-",
  WHEN: whenOf,
};

export async function list(options: JsonOption, env: Env): Promise<void> {
  const data = await withAgents(env, (agents) => agents.list());
  printPage({ data, next_cursor: null }, options, COLUMNS);
}

export async function remove(typed: string, { json }: JsonOption, env: Env): Promise<void> {
  // Its queue spells the same name with hyphens.
  const name = typed.trim().toLowerCase().replaceAll("-", "_");
  const removed = await withAgents(env, async (agents) => {
    const found = (await agents.list()).find((agent) => agent.name === name);
    await agents.remove(name);
    return found;
  });
  if (json) printJson({ name, removed: true });
  else console.log(`Removed ${name}.`);
  if (removed?.workers) say("Stop its workers too: one that starts again registers it again.");
}
