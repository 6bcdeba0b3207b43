import {
  Annotation,
  Command,
  END,
  interrupt,
  START,
  StateGraph,
  type LangGraphRunnableConfig as Config,
} from "@langchain/langgraph";
import {
  DirectNode,
  dropWriters,
  interruptibly,
  invokeDirectly,
  type Move,
} from "./langgraph-shortcuts.ts";
import type { Snapshot } from "./run-store.ts";
import { CheckpointHolder, StepSaver } from "./step-saver.ts";
import { damagedRun, type StepExit } from "./transitions.ts";
import { nodeOf, type Graph, type Next } from "./workflow.ts";

export interface StepResult<State> {
  state: State;
  checkpoint: string;
  exit: StepExit;
}

/** With any of these set, LangGraph sends each run's state to LangSmith or prints it. */
const LEAKING_SWITCHES = [
  "LANGSMITH_TRACING",
  "LANGSMITH_TRACING_V2",
  "LANGCHAIN_TRACING",
  "LANGCHAIN_TRACING_V2",
  "LANGCHAIN_VERBOSE",
];

/** A compiled graph cannot gain nodes, so this one runs for all whose names it does not know. */
const OTHER_NODE = "any-other";

/** One invocation: the work to do at its node, and where the graph last routed. */
class Invocation<State> extends CheckpointHolder {
  node = "";
  work?: (state: State) => Promise<Partial<State>>;
  routed?: { state: State; next: Next };
  /** Gains the node once it has routed to another work node, which is the next job's to run. */
  readonly stopAfter: string[] = [];
}

const strayCheckpoint = (node: string) =>
  damagedRun(`The run is at ${node}, but its checkpoint leads elsewhere.`);

function exitTo<State>(graph: Graph<State>, next: Next): StepExit {
  if (typeof next !== "string") return next;
  const spec = graph.nodes[next];
  return spec && "status" in spec ? { parkedAt: next, status: spec.status } : { next };
}

/**
 * Compiles the graph into a LangGraph `StateGraph`, and gives a function that runs exactly one
 * work node of it from a run's checkpoint. A pause before or after that node runs in the same
 * invocation, so parking and resuming cost no job of their own.
 */
export function compileGraph<State>(graph: Graph<State>) {
  // LangChain reads them on every call, and has no option that overrides them.
  for (const name of LEAKING_SWITCHES) Reflect.deleteProperty(process.env, name);

  const names = [...Object.keys(graph.nodes), ...(graph.otherNode ? [OTHER_NODE] : [])];
  const compiledNameOf = (node: string) => (node in graph.nodes ? node : OTHER_NODE);
  const isWork = (node: string) => "queue" in (nodeOf(graph, node) ?? {});
  const channels = Annotation.Root({ state: Annotation<State>() });
  const builder = new StateGraph<typeof channels.spec, { state: State }, { state?: State }, string>(
    channels,
  );

  for (const name of names) {
    const move = async (before: State, config?: Config): Promise<Move<State>> => {
      const invocation = config?.configurable?.["holder"] as Invocation<State>;
      const spec = nodeOf(graph, name === OTHER_NODE ? invocation.node : name);
      if (!spec || invocation.stopAfter.length > 0) {
        throw new Error(`The graph ran on into ${name}`);
      }
      const { node, leadsTo = node } = invocation;
      // The work in hand is that of the run's node, and must never be done in another's place.
      if ("queue" in spec && (name !== compiledNameOf(node) || leadsTo !== node)) {
        throw strayCheckpoint(node);
      }
      const update =
        "queue" in spec
          ? await invocation.work?.(before)
          : interrupt<string, Partial<State>>(spec.question);
      const state = { ...before, ...update };
      const next = spec.next(state);
      invocation.routed = { state, next };
      if (typeof next !== "string") return { state, goto: END };
      invocation.leadsTo = next;
      if ("queue" in spec && isWork(next)) invocation.stopAfter.push(name);
      return { state, goto: compiledNameOf(next) };
    };
    const direct = new DirectNode(name, isWork(name) ? move : interruptibly(move));
    builder.addNode(name, direct, { ends: [...names, END] });
  }
  const compiled = builder.addEdge(START, graph.start).compile({ checkpointer: new StepSaver() });
  dropWriters(compiled);

  return async function runNode(
    { run, state, checkpoint }: Snapshot<State, unknown>,
    work: (state: State) => Promise<Partial<State>>,
  ): Promise<StepResult<State>> {
    const invocation = new Invocation<State>(checkpoint, state());
    invocation.node = run.node;
    invocation.work = work;
    const resume = run.answer && new Command({ resume: run.answer });
    // Going straight to the node spares LangGraph a task for START.
    const input =
      checkpoint === null
        ? new Command({ update: { state: state() }, goto: compiledNameOf(run.node) })
        : resume;
    await invokeDirectly(compiled, input, {
      configurable: { thread_id: run.id, holder: invocation },
      interruptAfter: invocation.stopAfter,
      durability: "exit",
      streamMode: [],
    });

    if (!invocation.routed) throw strayCheckpoint(run.node);
    const exit = exitTo(graph, invocation.routed.next);
    return { state: invocation.routed.state, checkpoint: invocation.serialize(), exit };
  };
}
