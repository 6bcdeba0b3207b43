// The agents that users have added. Their workers register them, and they stay until removed.
import { AgentProfile, queueNameOf } from "@tripmate/contracts";
import { readLowest } from "@tripmate/engine";
import type { Store } from "@tripmate/platform";
import type { TripEngine } from "./meta.ts";

/** Each is described in the supervisor's prompt and kept with every run. */
export const MOST_OUTSIDE_AGENTS = 20;
const MOST_RELEASED = 1000;

const keyOf = ({ prefix }: Store) => `${prefix}:agents`;

export async function readOutsideAgents(store: Store): Promise<AgentProfile[]> {
  const stored = await store.redis.hvals(keyOf(store));
  const profiles = stored.map((json) => AgentProfile.parse(JSON.parse(json)));
  return profiles.sort((a, b) => a.name.localeCompare(b.name, "en"));
}

export async function registerAgent(store: Store, profile: AgentProfile): Promise<void> {
  await store.redis.hset(keyOf(store), profile.name, JSON.stringify(profile));
}

/** Leaves a registration that is there already. False if there is one. */
export async function registerIfFree(store: Store, profile: AgentProfile): Promise<boolean> {
  return (await store.redis.hsetnx(keyOf(store), profile.name, JSON.stringify(profile))) === 1;
}

const AGENT_REMOVED = { code: "agent_removed", message: "An operator removed the agent." };

/** New runs are no longer given it. False if there is none. */
export async function unregisterAgent(store: Store, name: string): Promise<boolean> {
  return (await store.redis.hdel(keyOf(store), name)) > 0;
}

/** New runs are no longer given it, and those that wait for it go on. False if there is none. */
export async function removeAgent(engine: TripEngine, name: string): Promise<boolean> {
  const { store, runs, queues } = engine;
  if (!(await unregisterAgent(store, name))) return false;
  const waiting = await readLowest(store, runs.keys.waiting(name), MOST_RELEASED);
  // Read second, so that a step which a worker takes in between is in one list or the other.
  const inHand = await queues.named(queueNameOf(name)).getActive(0, MOST_RELEASED - 1);
  for (const id of [...waiting.map((run) => run.id), ...inHand.map((job) => job.data.run)]) {
    await engine.abandonStep(id, AGENT_REMOVED, ({ node }) => node === name);
  }
  return true;
}
