// The rules for one run, written apart from the engine so that they share none of its mistakes.
import { AGENT_ORDER } from "@tripmate/contracts";
import type { Finding, Lost, Promised, Recorded } from "./history.ts";

const ENDINGS = ["completed", "blocked", "rejected", "expired", "cancelled", "failed"];
const DRAFT = "draft";

const laterAgents = (agent: string) =>
  AGENT_ORDER.slice(AGENT_ORDER.findIndex((name) => name === agent) + 1);

/** What may be committed after each thing. A revision may run no agent, if its feedback is refused. */
const MAY_FOLLOW: Record<string, readonly string[]> = {
  start: ["supervisor_agent"],
  supervisor_agent: [...AGENT_ORDER, DRAFT, "blocked"],
  ...Object.fromEntries(AGENT_ORDER.map((agent) => [agent, laterAgents(agent)])),
  itinerary_agent: [DRAFT],
  [DRAFT]: ["approve", "amend", "revise", "reject", "expired"],
  approve: ["final_agent"],
  amend: ["final_agent"],
  revise: ["supervisor_agent"],
  reject: ["rejected"],
  final_agent: ["completed", DRAFT],
};

/** The steps, drafts, decisions and ending, in order. A failure is left out: a retry undoes it. */
function commitsOf({ events }: Recorded): string[] {
  return events.flatMap(({ type, data }) => {
    if (type === "step.completed") return [String(data["step"])];
    if (type === "approval.requested") return [DRAFT];
    if (type === "approval.decided") return [String(data["action"])];
    return ENDINGS.filter((ending) => ending !== "failed" && type === `run.${ending}`);
  });
}

function* checkOrder(run: Recorded): Generator<Finding> {
  const commits = commitsOf(run);
  for (const [at, commit] of commits.entries()) {
    const before = commits[at - 1] ?? "start";
    const allowed = MAY_FOLLOW[before];
    if (!allowed || ![...allowed, "cancelled"].includes(commit)) {
      yield { rule: "steps_once_in_order", detail: `${commit} follows ${before}` };
    }
  }
  // A revision may change the selection.
  if (commits.includes(DRAFT) && !commits.includes("revise")) {
    const ran = commits.slice(1, commits.indexOf(DRAFT)).join();
    if (ran !== run.selected_agents.join()) {
      yield { rule: "steps_once_in_order", detail: `the agents that ran were ${ran}` };
    }
  }
}

function* checkRecord({ events, steps, status }: Recorded): Generator<Finding> {
  const rule = "history_matches_run";
  let begun: unknown;
  for (const [at, { id, type, data }] of events.entries()) {
    if (!id.endsWith(`_${at + 1}`)) yield { rule, detail: `${id} is in place ${at + 1}` };
    if (type === "step.completed" && begun !== data["step"]) {
      yield { rule, detail: `${id} completes a step that had not begun` };
    }
    if (type.startsWith("step.")) begun = type === "step.started" && data["step"];
  }
  const reported = events.flatMap(({ type, data }) =>
    type === "step.completed" ? [String(data["step"])] : [],
  );
  const stored = steps.flatMap(({ name, status }) =>
    status === "completed" && name !== "human_approval" ? [name] : [],
  );
  if (stored.join() !== reported.join()) yield { rule, detail: `its steps are ${stored.join()}` };
  if (events.at(-1)?.type !== `run.${status}`) yield { rule, detail: `no event says ${status}` };
}

function decisionsIn(events: Recorded["events"]): string[] {
  const decided = events.filter(({ type }) => type === "approval.decided");
  return decided.map(({ data }) => `${String(data["action"])} ${String(data["revision"])}`);
}

function* checkDecisions(run: Recorded, promised: Promised, lost: Lost): Generator<Finding> {
  const decided = run.events.filter(({ type }) => type === "approval.decided");
  const last = decided.at(-1)?.data["action"];
  const isFinal = run.status === "completed" || (run.final_response && run.status !== "blocked");
  if (isFinal && last !== "approve" && last !== "amend") {
    yield { rule: "no_final_without_decision", detail: "it has a final plan" };
  }
  if (run.status === "completed" && !run.final_response) {
    yield { rule: "history_matches_run", detail: "it completed without a final plan" };
  }

  const kept = decisionsIn(run.events);
  const undone = decisionsIn(lost.events.filter(({ runId }) => runId === run.id));
  const told = promised.decisions.map(({ action, revision }) => `${action} ${revision}`);
  for (const decision of new Set(told.filter((one) => !kept.includes(one)))) {
    const detail = `${decision} was acknowledged but not recorded`;
    yield { rule: "decisions_once", detail, lostInFailover: undone.includes(decision) };
  }
  for (const decision of kept.filter((one) => !told.includes(one))) {
    yield { rule: "decisions_once", detail: `${decision} was recorded but not acknowledged` };
  }
}

export function auditRun(run: Recorded, promised: Promised, lost: Lost): Finding[] {
  if (!ENDINGS.includes(run.status)) {
    return [{ rule: "every_run_ends", detail: `it is ${run.status}` }];
  }
  const found = [...checkOrder(run), ...checkRecord(run), ...checkDecisions(run, promised, lost)];
  if (!promised.endings.includes(run.status)) {
    found.push({ rule: "ends_as_decided", detail: `it is ${run.status}` });
  }
  return found;
}
