import { roster } from "@tripmate/agent/roster.fixture";
import { firstTripState, TripState, type Decision } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { useTools } from "@tripmate/tools/tools.fixture";
import { agent } from "./index.ts";

/** A Tuesday. */
const TODAY = "2027-02-09";

type Request = Partial<TripState["request"]>;

export function newRun(request: Request): TripState {
  return firstTripState({ query: null, trip: null, agents: null, today: TODAY, ...request });
}

export function stopsOf({ brief }: Pick<TripState, "brief">): string[] | undefined {
  return brief?.stops.map(({ place }) => place.name);
}

/** The supervisor over real tools. Each function gives the state after one of its steps. */
export function useSupervisor() {
  const tools = useTools(agent.tools);
  const { signal } = new AbortController();
  const toolsNamed = () => {
    throw new Error("The supervisor names no tool at run time");
  };

  async function step(state: TripState, model?: Model): Promise<TripState> {
    const update = await agent.work({ state, tools, model, roster, signal, toolsNamed });
    return TripState.parse({ ...state, ...update });
  }

  function revise(state: TripState, feedback: string, model?: Model): Promise<TripState> {
    const at = `${TODAY}T12:00:00Z`;
    const decision: Decision = { action: "revise", actor: "approver", at, feedback };
    return step({ ...state, decision, notice: null }, model);
  }

  const plan = (query: string, more: Request = {}) => step(newRun({ query, ...more }));
  return { step, plan, revise };
}
