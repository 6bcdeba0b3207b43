// A run can do without an optional node. Pure, like the other transitions.
import type { Policy } from "./policy.ts";
import { isActive, type Change, type Run } from "./run.ts";
import { RUN_DAMAGED, skipStep, type TransitionContext } from "./transitions.ts";
import { nodeOf, type AnyGraph, type Graph } from "./workflow.ts";

function optionalNodeOf<State, Update>(graph: Graph<State, Update>, name: string) {
  const node = nodeOf(graph, name);
  const without = node && "queue" in node ? node.without : undefined;
  return node && without ? { ...node, without } : null;
}

/** When the run stops waiting for its step, counted from the end of the one before. Null for never. */
export function stepDeadlineOf(graph: AnyGraph, policy: Policy, run: Run): number | null {
  if (!isActive(run) || !optionalNodeOf(graph, run.node)) return null;
  const previous = run.steps.findLast(({ node }) => node !== run.node);
  return (previous?.endedAt ?? run.createdAt) + policy.optionalWaitMs;
}

/**
 * Turns a change that fails the run at an optional node into one that goes on to the next. Null for
 * any other change. It drops the checkpoint, so that a process without LangGraph can commit it.
 */
export function goOnWithout<State, Meta>(
  graph: Graph<State>,
  change: Change<Meta>,
  stateOf: () => State,
  context: TransitionContext,
): (Change<Meta> & { graph: { state: State; checkpoint: null } }) | null {
  const { status, error, node: name } = change.run;
  const node = status === "failed" ? optionalNodeOf(graph, name) : null;
  if (!node || !error || error.code === RUN_DAMAGED) return null;
  const state = { ...stateOf(), ...node.without(stateOf(), error) };
  const next = node.next(state);
  if (typeof next !== "string") throw new Error(`${name} is optional, so a work node must follow`);
  return { ...skipStep(change, next, context), rewind: true, graph: { state, checkpoint: null } };
}
