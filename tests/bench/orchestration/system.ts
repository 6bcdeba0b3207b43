/** The work that every system does: `steps` steps that each add a text, paused before the last. */
export interface Workload {
  /** Of the system's store. */
  url: string;
  steps: number;
  writeText: () => Promise<string>;
}

export interface System {
  /** Starts a run, and resolves once it is parked. */
  park(id: string): Promise<unknown>;
  /** Releases a parked run, and gives the number of texts that it ended with. */
  finish(id: string): Promise<number>;
}

export type OpenSystem = (workload: Workload) => Promise<System>;
