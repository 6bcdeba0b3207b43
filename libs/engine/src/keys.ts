import { partitionOf, splitKey, type Keyspace } from "@tripmate/platform";

/** Every key and channel of one workflow. Each set lists a run in the run's own partition. */
export function keysFor(keyspace: Keyspace, workflow: string) {
  const run = (id: string) => `${partitionOf(keyspace, id)}:${workflow}:${id}`;
  const set = (kind: string) => (name: string) => splitKey(keyspace, `${workflow}:${kind}:${name}`);
  const channels = `${keyspace.prefix}:${workflow}`;
  return {
    /** A hash: format, token, seq, tenant, run, state and checkpoint. Also the channel of its status. */
    run,
    events: (id: string) => `${run(id)}:events`,
    /** Run ids, in order. */
    index: set("index"),
    /** Run ids, by the time of their last commit. */
    recent: set("recent"),
    /** A tenant's queued and running runs, oldest first. */
    backlog: set("backlog"),
    /** Runs by the time since which they have waited for a node. */
    waiting: set("waiting"),
    /** What a due set's service owes, by due time. */
    due: set("due"),
    /** On a cluster, those who are about to add to a tenant's backlog, in order of arrival. */
    line: (tenant: string) => `${partitionOf(keyspace, tenant)}:${workflow}:line:${tenant}`,
    /** The channel that names runs whose step in flight is no longer wanted. */
    aborts: `${channels}:aborts`,
    /** A channel with no messages. A queue's workers listen to it, so that they can be counted. */
    workers: (queue: string) => `${channels}:workers:${queue}`,
    /** The channel on which one call is answered. */
    reply: (call: string) => `${channels}:replies:${call}`,
  };
}
export type Keys = ReturnType<typeof keysFor>;

/** The engine's own due set: the check for a stranded run, and retention. */
export const UPKEEP_SET = "upkeep";
