// All that TripMate uses of LangGraph's internals. Each shortcut does what the public API does for
// less CPU, and the test beside this file fails if an upgrade makes the two differ.
import { Runnable } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { END, type LangGraphRunnableConfig as Config } from "@langchain/langgraph";

/** What a node gives: the whole new state, and the node to go to or `END`. */
export interface Move<State> {
  state: State;
  goto: string;
}

export type Mover<State> = (state: State, config?: Config) => Promise<Move<State>>;

type Send = (writes: [channel: string, value: unknown][]) => void;

/** Where `interrupt()` looks for its node's configuration. */
const NODE_CONFIG = Symbol.for("lc:child_config");

/** Stands for `runWithConfig`, which also builds a LangSmith trace that nothing reads. */
export function interruptibly<State>(move: Mover<State>): Mover<State> {
  return (state, config) => {
    const storage = AsyncLocalStorageProviderSingleton.getInstance();
    return storage.run({ extra: { [NODE_CONFIG]: config } }, () => move(state, config));
  };
}

/**
 * Stands for a function that returns `new Command({ update: { state }, goto })`. LangGraph would put
 * that in a tracing context and pass its result through five runnables, each with a configuration
 * of its own. This makes their two writes itself. To call `interrupt()`, `move` must be `interruptibly`.
 */
export class DirectNode<State> extends Runnable<{ state: State }, Record<string, never>> {
  readonly lc_namespace = ["tripmate"];
  readonly #node: string;
  readonly #move: Mover<State>;

  constructor(node: string, move: Mover<State>) {
    super();
    this.#node = node;
    this.#move = move;
  }

  async invoke(input: { state: State }, config?: Config): Promise<Record<string, never>> {
    const { state, goto } = await this.#move(input.state, config);
    const send = config?.configurable?.["__pregel_send"] as Send;
    send([["state", state]]);
    if (goto !== END) send([[`branch:to:${goto}`, this.#node]]);
    return {};
  }
}

/** Call once on a compiled graph, to take away the runnables that its direct nodes do not need. */
export function dropWriters(graph: {
  nodes: Record<string, { bound: unknown; writers: unknown[] }>;
}): void {
  for (const node of Object.values(graph.nodes)) {
    if (node.bound instanceof DirectNode) node.writers = [];
  }
}

/** Stands for `graph.invoke`, which is this inside two layers of web streams. */
export async function invokeDirectly<Input, Options>(
  graph: { _streamIterator(input: Input, options?: Options): AsyncIterable<unknown> },
  input: NoInfer<Input>,
  options: NoInfer<Options>,
): Promise<void> {
  for await (const _ of graph._streamIterator(input, options));
}
