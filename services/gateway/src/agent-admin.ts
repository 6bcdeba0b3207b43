import { AGENT_ORDER, isBuiltIn, queueNameOf, type AgentStatus } from "@tripmate/contracts";
import { HttpProblem, notFound } from "@tripmate/http/problem";
import { readOutsideAgents, removeAgent, type TripEngine } from "@tripmate/workflow";

/** What an operator can do about the agents, through the API or on Redis itself. */
export interface AgentAdmin {
  list(): Promise<AgentStatus[]>;
  /** Takes the agent's name or its queue's. */
  remove(name: string): Promise<void>;
}

export function createAgentAdmin(engine: TripEngine): AgentAdmin {
  async function statusOf(name: string, declaration: AgentStatus["declaration"]) {
    const queue = queueNameOf(name);
    const workers = await engine.countWorkers(queue);
    return { name, queue, workers, built_in: declaration === null, declaration };
  }

  return {
    async list() {
      const outside = await readOutsideAgents(engine.store);
      return Promise.all([
        ...AGENT_ORDER.map((name) => statusOf(name, null)),
        ...outside.map((profile) => statusOf(profile.name, profile)),
      ]);
    },

    async remove(written) {
      const name = written.replaceAll("-", "_");
      if (isBuiltIn(name)) {
        throw new HttpProblem(409, "agent_built_in", `${name} is built in, and cannot be removed.`);
      }
      if (!(await removeAgent(engine, name))) throw notFound("agent");
    },
  };
}
