// All that TripMate uses of LangGraph's internals. Each shortcut does what the public API does for
// less CPU, and the test beside this file fails if an upgrade makes the two differ.
import { Runnable } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton } from "@langchain/core/singletons";
import { END, type Checkpoint, type LangGraphRunnableConfig as Config } from "@langchain/langgraph";

/** A node's body. Gives the node to go to, or `END`. */
export type Mover = (config?: Config) => Promise<string>;

/** Begins the name of the channel whose value makes a node run. */
const TRIGGER = "branch:to:";

/** Stands for the input `new Command({ goto: node })`, for which LangGraph hashes an id for every node. */
export function trigger(checkpoint: Checkpoint, node: string): void {
  checkpoint.channel_values = { [TRIGGER + node]: null };
  checkpoint.channel_versions = { [TRIGGER + node]: 1 };
  checkpoint.versions_seen = {};
}

/** Stands for `graph.getState().next`. */
export function triggeredNodeOf({ channel_values }: Checkpoint): string | undefined {
  const channel = Object.keys(channel_values).find((name) => name.startsWith(TRIGGER));
  return channel?.slice(TRIGGER.length);
}

type Send = (writes: [channel: string, value: unknown][]) => void;

/** Where `interrupt()` looks for its node's configuration. */
const NODE_CONFIG = Symbol.for("lc:child_config");

/** Stands for `runWithConfig`, which also builds a LangSmith trace that nothing reads. */
export function interruptibly(move: Mover): Mover {
  return (config) => {
    const storage = AsyncLocalStorageProviderSingleton.getInstance();
    return storage.run({ extra: { [NODE_CONFIG]: config } }, () => move(config));
  };
}

/**
 * Stands for a function that returns `new Command({ goto })`. LangGraph would put
 * that in a tracing context and pass its result through five runnables, each with a configuration
 * of its own. This makes their write itself. To call `interrupt()`, `move` must be `interruptibly`.
 */
export class DirectNode extends Runnable<object, Record<string, never>> {
  readonly lc_namespace = ["tripmate"];
  readonly #node: string;
  readonly #move: Mover;

  constructor(node: string, move: Mover) {
    super();
    this.#node = node;
    this.#move = move;
  }

  async invoke(_input: object, config?: Config): Promise<Record<string, never>> {
    const goto = await this.#move(config);
    const send = config?.configurable?.["__pregel_send"] as Send;
    if (goto !== END) send([[TRIGGER + goto, this.#node]]);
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

/** Without this, LangGraph makes a writer for each invocation, which keeps it all in memory. */
const writeNothing = () => undefined;

/** Stands for `graph.invoke`, which is this inside two layers of web streams. */
export async function invokeDirectly<Input, Options>(
  graph: { _streamIterator(input: Input, options?: Options): AsyncIterable<unknown> },
  input: NoInfer<Input>,
  options: NoInfer<Options>,
): Promise<void> {
  for await (const _ of graph._streamIterator(input, { ...options, writer: writeNothing }));
}
