import { AGENT_ORDER, queueNameOf, type Findings, type TripState } from "@tripmate/contracts";
import type { Graph, Next, WorkNode } from "@tripmate/engine";

export const APPROVAL_QUESTION =
  "Do you approve this plan? You can also amend it, have it revised, or reject it.";

/** The next agent that is to run, or the approver once there is none. */
function nextAfter({ agents, agents_to_run }: TripState, agent: string | null): string {
  const order = agents.map(({ name }) => name);
  const later = order.slice(agent ? order.indexOf(agent) + 1 : 0);
  return later.find((name) => agents_to_run.includes(name)) ?? "human_approval";
}

function afterSupervisor(state: TripState): Next {
  if (!state.guardrail?.allowed) return { end: "blocked" };
  return state.question ? "human_input" : nextAfter(state, null);
}

function specialist(agent: string): WorkNode<TripState> {
  return { queue: queueNameOf(agent), next: (state) => nextAfter(state, agent) };
}

/** The findings with a gap in place of this agent's section. Why it is missing is in the run's steps. */
export function withoutAgent({ agents, findings }: TripState, agent: string): Findings {
  const title = agents.find(({ name }) => name === agent)?.title ?? "A section";
  const gaps = [`${title} is missing from this plan.`];
  const missing = { title, items: [], costs: [], checks: [], gaps, missing: true };
  return { ...findings, [agent]: missing };
}

/** A plan is worth having without an outside agent's section, so the run goes on and says so. */
function outsideAgent(agent: string): WorkNode<TripState> {
  return {
    ...specialist(agent),
    without: (state) => ({ findings: withoutAgent(state, agent) }),
  };
}

/** A rejection or an expiry ends the run where it is parked, so neither is an edge here. */
export const tripGraph: Graph<TripState> = {
  start: "supervisor_agent",
  nodes: {
    supervisor_agent: { queue: "supervisor", next: afterSupervisor },
    human_input: {
      status: "awaiting_input",
      question: "What is your answer to the supervisor's question?",
      next: () => "supervisor_agent",
    },
    ...Object.fromEntries(AGENT_ORDER.map((agent) => [agent, specialist(agent)])),
    human_approval: {
      status: "awaiting_approval",
      question: APPROVAL_QUESTION,
      next: ({ decision }) => (decision?.action === "revise" ? "supervisor_agent" : "final_agent"),
    },
    final_agent: {
      queue: "final-agent",
      next: (state) => (state.final_response === null ? "human_approval" : { end: "completed" }),
    },
  },
  otherNode: outsideAgent,
};
