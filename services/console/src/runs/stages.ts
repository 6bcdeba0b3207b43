import type { AgentLabel, Run, RunStep } from "@tripmate/contracts";
import { isLive } from "./status.tsx";

export interface Stage extends AgentLabel {
  /** `kept` ran for an earlier draft, and its findings still stand. */
  state: RunStep["status"] | "kept" | "skipped" | "pending" | "unreached";
  step: RunStep | undefined;
}

const SUPERVISOR = { name: "supervisor_agent", title: "Supervisor" };
const QUESTION = { name: "human_input", title: "Question" };
const CLOSING = [
  { name: "human_approval", title: "Approval" },
  { name: "final_agent", title: "Final plan" },
];

/** Where each node stands in the work on the latest draft. The supervisor names the agents. */
export function stagesOf(
  run: Pick<Run, "steps" | "status" | "agents" | "selected_agents">,
): Stage[] {
  const { steps, status, agents, selected_agents } = run;
  const start = steps.findLastIndex(({ name }) => name === SUPERVISOR.name);
  const latest = steps.slice(Math.max(0, start));
  // Few runs ask a question, so it is shown only while the supervisor has not gone on from it.
  const asked = latest.some(({ name }) => name === QUESTION.name);
  const order = [SUPERVISOR, ...(asked ? [QUESTION] : []), ...agents, ...CLOSING];
  const reached = order.findIndex(({ name }) => name === latest.at(-1)?.name);

  return order.map((node, position): Stage => {
    const isOwn = ({ name }: RunStep) => name === node.name;
    // An amendment that comes back has been through the final agent, which is then ahead again.
    const step = position <= reached ? latest.findLast(isOwn) : undefined;
    if (step) return { ...node, state: step.status, step };

    const earlier = steps.findLast(isOwn);
    if (earlier && position < reached) return { ...node, state: "kept", step: earlier };
    const isSkipped = agents.includes(node) && !selected_agents.includes(node.name) && !earlier;
    if (isSkipped) return { ...node, state: "skipped", step: undefined };
    return { ...node, state: isLive(status) ? "pending" : "unreached", step: undefined };
  });
}
