import {
  Annotation,
  Command,
  END,
  interrupt,
  START,
  StateGraph,
  type LangGraphRunnableConfig as Config,
} from "@langchain/langgraph";
import { DirectNode, dropWriters, interruptibly, invokeDirectly } from "./langgraph-shortcuts.ts";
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

/**
 * The compiled node that runs every work node. A compiled graph cannot gain nodes when an agent
 * joins, and each node that it has adds to the cost of every step.
 */
const WORK_NODE = "work";

/** What one invocation works on. `next` is where the graph last routed. */
interface Task<State> {
  node: string;
  state: State;
  work: (state: State) => Promise<Partial<State>>;
  next?: Next;
}

class Invocation<State> extends CheckpointHolder {
  /** Taken away at the end: LangGraph keeps all that it is given alive until a full collection. */
  task: Task<State> | undefined;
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

  const pauses = Object.keys(graph.nodes).filter((name) => "status" in (graph.nodes[name] ?? {}));
  const names = [WORK_NODE, ...pauses];
  const builder = new StateGraph<Record<string, never>, object, object, string>(
    Annotation.Root({}),
  );

  for (const name of names) {
    const move = async (config?: Config): Promise<string> => {
      const invocation = config?.configurable?.["holder"] as Invocation<State>;
      const { task, leadsTo } = invocation;
      const spec = task && nodeOf(graph, name === WORK_NODE ? task.node : name);
      if (!spec) throw new Error(`The graph ran on into ${name}`);
      // The work in hand is that of the run's node, and must never be done in another's place.
      if ("queue" in spec && (leadsTo ?? task.node) !== task.node) throw strayCheckpoint(task.node);
      const update =
        "queue" in spec
          ? await task.work(task.state)
          : interrupt<string, Partial<State>>(spec.question);
      task.state = { ...task.state, ...update };
      task.next = spec.next(task.state);
      invocation.leadsTo = typeof task.next === "string" ? task.next : END;
      if (typeof task.next !== "string") return END;
      if (pauses.includes(task.next)) return task.next;
      // A second work node is the next job's to run.
      return name === WORK_NODE ? END : WORK_NODE;
    };
    const direct = new DirectNode(name, name === WORK_NODE ? move : interruptibly(move));
    builder.addNode(name, direct, { ends: [...names, END] });
  }
  const compiled = builder.addEdge(START, WORK_NODE).compile({ checkpointer: new StepSaver() });
  dropWriters(compiled);

  return async function runNode(
    { run, state, checkpoint }: Snapshot<State, unknown>,
    work: Task<State>["work"],
  ): Promise<StepResult<State>> {
    const task: Task<State> = { node: run.node, state: state(), work };
    const invocation = new Invocation<State>(checkpoint);
    invocation.task = task;
    const isParked = pauses.includes(invocation.leadsTo ?? "");
    if (!isParked) invocation.goTo(WORK_NODE);
    const input = isParked && run.answer ? new Command({ resume: run.answer }) : null;
    try {
      await invokeDirectly(compiled, input, {
        configurable: { thread_id: run.id, holder: invocation },
        durability: "exit",
        streamMode: [],
      });
    } finally {
      invocation.task = undefined;
    }

    if (!task.next) throw strayCheckpoint(run.node);
    const exit = exitTo(graph, task.next);
    return { state: task.state, checkpoint: invocation.serialize(), exit };
  };
}
