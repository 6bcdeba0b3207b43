import { isDeepStrictEqual } from "node:util";
import { teamOf, type Specialist } from "@tripmate/agent";
import { isBuiltIn, isSection, type Brief, type TripState } from "@tripmate/contracts";
import { reviseTrip } from "@tripmate/understanding/revision/index";
import { withoutAgent } from "@tripmate/workflow";
import type { SupervisorInput } from "./input.ts";
import { agentsCalledFor, agentsOwedToPolicy, inRunningOrder } from "./selection.ts";

/** The agents whose findings are stale or missing, and those that are wanted for the first time. */
function agentsAffected(team: Specialist[], before: Brief, after: Brief, state: TripState) {
  const { selected_agents: selected, plan, findings } = state;
  function isStale({ name, dependsOn }: Specialist): boolean {
    const found = findings[name];
    if (isSection(found) && found.missing) return true;
    return !isDeepStrictEqual(dependsOn(before, plan, findings), dependsOn(after, plan, findings));
  }
  const stale = team.filter((agent) => selected.includes(agent.name) && isStale(agent));
  const calledBefore = agentsCalledFor(team, before);
  const fresh = agentsCalledFor(team, after).filter(
    (agent) => !selected.includes(agent) && !calledBefore.includes(agent),
  );
  const owed = agentsOwedToPolicy(team, after, selected);
  return inRunningOrder(team, [...stale.map(({ name }) => name), ...fresh, ...owed]);
}

/** Nobody will answer for an agent that has been removed since the run was given it. */
async function withoutRemoved(agents: string[], { state, roster }: SupervisorInput) {
  const registered = agents.every(isBuiltIn) ? [] : await roster.readOutside();
  const exists = (agent: string) =>
    isBuiltIn(agent) || registered.some(({ name }) => name === agent);
  let { findings } = state;
  for (const agent of agents.filter((one) => !exists(one))) {
    findings = withoutAgent({ ...state, findings }, agent);
  }
  return { agents_to_run: agents.filter(exists), findings };
}

/** Applies an approver's feedback. When it cannot, no agent runs, and the same draft goes back. */
export async function revise(input: SupervisorInput): Promise<Partial<TripState>> {
  const team = teamOf(input);
  const result = await reviseTrip({ ...input, agents: team });
  if (result.outcome !== "applied") return { notice: result.notice, agents_to_run: [] };

  const { trip_constraints, brief, changes, before } = result;
  const affected = agentsAffected(team, before.brief, brief, input.state);
  return {
    trip_constraints,
    brief,
    changes,
    agents: team.map(({ name, title }) => ({ name, title })),
    selected_agents: inRunningOrder(team, [...input.state.selected_agents, ...affected]),
    ...(await withoutRemoved(affected, input)),
    revised_from: before,
    notice: null,
  };
}
