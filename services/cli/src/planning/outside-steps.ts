// What the progress display knows of outside agents. Events carry only a step's name.
import { TripMateError, type TripMateClient } from "@tripmate/client";
import { isBuiltIn, type AgentLabel, type Run } from "@tripmate/contracts";

/** A gateway of the first release sends no `agents`. */
export const outsideAgentsOf = ({ agents = [], selected_agents = [] }: Partial<Run>) =>
  agents.filter(({ name }) => !isBuiltIn(name) && selected_agents.includes(name));

/** Those that have no worker. Only an operator's key can tell, and for others there are none. */
export async function findUnserved(client: TripMateClient, agents: AgentLabel[]) {
  if (agents.length === 0) return [];
  try {
    const { data } = await client.call("listAgents");
    return agents.filter(({ name }) => !data.find((agent) => agent.name === name)?.workers);
  } catch (error) {
    if (error instanceof TripMateError && error.status === 403) return [];
    throw error;
  }
}

/** Why the run last went on without this agent. */
export async function whySkipped(client: TripMateClient, id: string, agent: string) {
  const { steps } = await client.getRun(id);
  return steps.findLast(({ name, error }) => name === agent && error)?.error?.message ?? "";
}
