import { isDeepStrictEqual } from "node:util";
import { AGENT_ORDER, queueNameOf, type AgentProfile } from "@tripmate/contracts";
import type { Host, Service } from "@tripmate/platform";
import { openToolbox } from "@tripmate/tools";
import {
  MOST_OUTSIDE_AGENTS,
  openTripEngine,
  readOutsideAgents,
  registerAgent,
  registerIfFree,
  tripGraph,
} from "@tripmate/workflow";
import type { DeclaredAgent } from "./declared.ts";
import { BadAgent } from "./definition.ts";
import { serveWorker } from "./serve.ts";

/** The fleet's other queues and services, and the graph's own node for outside agents. */
const RESERVED = ["supervisor", "assistant", "gateway", "approval", "notifier", "all"];

function checkName({ name }: AgentProfile): void {
  // Findings are kept in an object, by name.
  if (name in tripGraph.nodes || RESERVED.includes(name)) {
    throw new BadAgent(`name: ${name} is taken by the fleet itself`);
  }
}

function checkPlace({ name, after }: AgentProfile, others: readonly AgentProfile[]): void {
  const leaders = [
    "supervisor_agent",
    ...AGENT_ORDER.slice(0, -1),
    ...others.map((one) => one.name),
  ];
  if (after !== null && !leaders.includes(after)) {
    throw new BadAgent(`after: must be one of ${leaders.join(", ")}`);
  }
  if (others.length >= MOST_OUTSIDE_AGENTS) {
    throw new BadAgent(
      `${name} is one too many: a fleet has up to ${MOST_OUTSIDE_AGENTS} outside agents`,
    );
  }
}

const nameTaken = ({ name, version }: AgentProfile) =>
  new BadAgent(
    `name: ${name} is taken by a running agent with another declaration. ` +
      `Choose another name, stop that agent, or set version above ${version} to replace it`,
  );

/** Replicas share a declaration. Another one takes the name only when it is free, or by version. */
async function checkHolder(host: Host, profile: AgentProfile, holder: AgentProfile): Promise<void> {
  if (isDeepStrictEqual(holder, profile) || profile.version > holder.version) return;
  if ((await host.shared(openTripEngine).countWorkers(queueNameOf(profile.name))) === 0) return;
  throw nameTaken(holder);
}

/** Of two agents that start together under a free name, only the first gets it. */
async function claimFreeName({ store }: Host, profile: AgentProfile): Promise<void> {
  if (await registerIfFree(store, profile)) return;
  const first = (await readOutsideAgents(store)).find(({ name }) => name === profile.name);
  if (first && !isDeepStrictEqual(first, profile)) throw nameTaken(first);
}

async function checkTools(host: Host, { name, tools }: AgentProfile): Promise<void> {
  for (const tool of await host.shared(openToolbox).findMissing(tools)) {
    host.log.warn({ agent: name, tool }, "no configured MCP server offers this tool now");
  }
}

/** Works an outside agent's queue, and tells the fleet of it. Throws `BadAgent`. */
export function serveOutsideAgent(agent: DeclaredAgent): Service {
  const { profile } = agent;
  checkName(profile);
  return async (host) => {
    await checkTools(host, profile);
    const registered = await readOutsideAgents(host.store);
    const holder = registered.find(({ name }) => name === profile.name);
    // Once registered, it still starts if the agent that it follows has been removed.
    if (holder?.after !== profile.after) {
      checkPlace(
        profile,
        registered.filter((other) => other !== holder),
      );
    }
    if (holder) await checkHolder(host, profile, holder);
    const served = await serveWorker(agent)(host);
    await (holder ? registerAgent(host.store, profile) : claimFreeName(host, profile));
    // A Redis that comes back may have lost the registration, and no run would show the loss.
    host.store.redis.on("ready", () => {
      registerIfFree(host.store, profile).catch((err: unknown) => {
        host.log.warn({ err, agent: profile.name }, "could not register again");
      });
    });
    return served;
  };
}
