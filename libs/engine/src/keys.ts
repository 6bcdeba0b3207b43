/** Every key and channel of one workflow. */
export function keysFor(prefix: string, workflow: string) {
  const base = `${prefix}:${workflow}`;
  return {
    /** A hash: format, token, seq, run, state and checkpoint. Also the channel of its status. */
    run: (id: string) => `${base}:${id}`,
    events: (id: string) => `${base}:${id}:events`,
    /** Run ids, in order. */
    index: (name: string) => `${base}:index:${name}`,
    /** Run ids, by the time of their last commit. */
    recent: (name: string) => `${base}:recent:${name}`,
    /** A tenant's queued and running runs, oldest first. */
    backlog: (tenant: string) => `${base}:backlog:${tenant}`,
    /** Runs by the time since which they have waited for a node. */
    waiting: (node: string) => `${base}:waiting:${node}`,
    /** What a due set's service owes, by due time. */
    due: (dueSet: string) => `${base}:due:${dueSet}`,
    /** The channel that names runs whose step in flight is no longer wanted. */
    aborts: `${base}:aborts`,
    /** A channel with no messages. A queue's workers listen to it, so that they can be counted. */
    workers: (queue: string) => `${base}:workers:${queue}`,
  };
}
export type Keys = ReturnType<typeof keysFor>;

/** The engine's own due set: the check for a stranded run, and retention. */
export const UPKEEP_SET = "upkeep";
