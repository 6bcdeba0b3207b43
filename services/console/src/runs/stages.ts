import { AGENT_ORDER, type Run, type RunStep, type TripNode } from "@tripmate/contracts";
import { isLive } from "./status.tsx";

export interface Stage {
  node: TripNode;
  /** `kept` ran for an earlier draft, and its findings still stand. */
  state: RunStep["status"] | "kept" | "skipped" | "pending" | "unreached";
  step: RunStep | undefined;
}

const ORDER: TripNode[] = [
  "supervisor_agent",
  "human_input",
  ...AGENT_ORDER,
  "human_approval",
  "final_agent",
];

/** Where each node stands in the run's latest pass, which a revision starts anew. */
export function stagesOf(run: Pick<Run, "steps" | "status" | "selected_agents">): Stage[] {
  const { steps, status, selected_agents } = run;
  const start = steps.findLastIndex(({ name }) => name === "supervisor_agent");
  const pass = steps.slice(Math.max(0, start));
  // Few runs ask a question, so it is shown only in a pass that stopped at one.
  const asked = pass.some(({ name }) => name === "human_input");
  const order = ORDER.filter((node) => asked || node !== "human_input");
  const reached = order.findIndex((node) => node === pass.at(-1)?.name);

  return order.map((node, position): Stage => {
    const isOwn = ({ name }: RunStep) => name === node;
    // An amendment that comes back has been through the final agent, which is then ahead again.
    const step = position <= reached ? pass.findLast(isOwn) : undefined;
    if (step) return { node, state: step.status, step };

    const earlier = steps.findLast(isOwn);
    if (earlier && position < reached) return { node, state: "kept", step: earlier };
    const isAgent = AGENT_ORDER.some((agent) => agent === node);
    const chosen = selected_agents.length === 0 || selected_agents.some((agent) => agent === node);
    if (isAgent && !chosen && !earlier) return { node, state: "skipped", step: undefined };
    return { node, state: isLive(status) ? "pending" : "unreached", step: undefined };
  });
}
