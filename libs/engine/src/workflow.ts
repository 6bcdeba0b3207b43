import type { z } from "zod";
import type { Change, Ending, Pause, Run, StepError } from "./run.ts";

/** A node's name, or how the run ends. */
export type Next = string | { end: Ending };

/** Runs on a worker of its queue. */
export interface WorkNode<State, Update = Partial<State>> {
  queue: string;
  next(state: State): Next;
  /** Makes the node optional. If it fails or takes too long, the run goes on with this update. */
  without?: (state: State, error: StepError) => Update;
}

/** Parks the run until it is resumed with an update to the state. It leads to a work node. */
export interface PauseNode<State> {
  status: Pause;
  question: string;
  next(state: State): string;
}

/** A graph as data, so that a process which only reads runs need not load LangGraph. */
export interface Graph<State, Update = Partial<State>> {
  start: string;
  nodes: Readonly<Record<string, WorkNode<State, Update> | PauseNode<State>>>;
  /** Stands for every node whose name is only known at run time. */
  otherNode?(name: string): WorkNode<State, Update>;
}

/** For code that looks only at the nodes and their queues. */
export type AnyGraph = Graph<never, unknown>;

/** What the engine needs to know to run a kind of work. Every function here is pure. */
export interface Workflow<State, Meta> {
  /** Part of every key of its runs. */
  name: string;
  /** The version of the stored shapes. A process leaves runs of a later version alone. */
  format: number;
  graph: Graph<State>;
  state: z.ZodType<State>;
  meta: z.ZodType<Meta>;
  /** Stands in for whatever cannot be read of a damaged record's meta. */
  blankMeta?: Meta;
  /** Adds the workflow's own records, events and writes to a change that is about to commit. */
  extend?(
    change: Change<Meta>,
    context: { before: Run<Meta> | null; state: () => State },
  ): Change<Meta>;
  /** The lists that the run belongs to now, each ordered by run id. */
  indexes?(run: Run<Meta>): string[];
  /** Whether each of those lists is also kept by the time of its runs' last commits. */
  listsByRecency?: true;
  /** When each due set's service next owes the run something. It names every due set, always. */
  alarms?(run: Run<Meta>): Record<string, number | null>;
  /** Other keys, in the run's partition, to delete with the run. */
  ownedKeys?(run: Run<Meta>): string[];
}

export const nodeOf = <State, Update>(graph: Graph<State, Update>, name: string) =>
  graph.nodes[name] ?? graph.otherNode?.(name);

export function queueOf(graph: AnyGraph, node: string): string {
  const spec = nodeOf(graph, node);
  if (!spec || !("queue" in spec)) throw new Error(`${node} is not a work node`);
  return spec.queue;
}

export function queuesOf(graph: AnyGraph): string[] {
  const specs = Object.values(graph.nodes);
  return [...new Set(specs.flatMap((spec) => ("queue" in spec ? [spec.queue] : [])))];
}

export function nodesOf(graph: AnyGraph, queue: string): string[] {
  const entries = Object.entries(graph.nodes);
  return entries.flatMap(([node, spec]) => ("queue" in spec && spec.queue === queue ? [node] : []));
}
