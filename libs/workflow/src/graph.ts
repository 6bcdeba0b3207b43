import { AGENT_ORDER, type AgentName, type TripNode, type TripState } from "@tripmate/contracts";
import type { Graph, Next, WorkNode } from "@tripmate/engine";

export const APPROVAL_QUESTION =
  "Do you approve this plan? You can also amend it, have it revised, or reject it.";

/** The next agent of this pass, or the approver once there is none. */
function nextAfter(state: TripState, agent: AgentName | null): TripNode {
  const later = AGENT_ORDER.slice(agent ? AGENT_ORDER.indexOf(agent) + 1 : 0);
  return later.find((name) => state.pass.includes(name)) ?? "human_approval";
}

function afterSupervisor(state: TripState): Next {
  if (!state.guardrail?.allowed) return { end: "blocked" };
  return state.question ? "human_input" : nextAfter(state, null);
}

function specialist(agent: AgentName): [AgentName, WorkNode<TripState>] {
  return [agent, { queue: agent.replaceAll("_", "-"), next: (state) => nextAfter(state, agent) }];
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
    ...Object.fromEntries(AGENT_ORDER.map(specialist)),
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
};
