import {
  BaseCheckpointSaver,
  emptyCheckpoint,
  type Checkpoint,
  type CheckpointMetadata,
  type CheckpointTuple,
  type LangGraphRunnableConfig as Config,
} from "@langchain/langgraph";
import { z } from "zod";
import { trigger, triggeredNodeOf } from "./langgraph-shortcuts.ts";

const Versions = z.record(z.string(), z.union([z.number(), z.string()]));

const Position = z.object({
  checkpoint: z.object({
    v: z.number(),
    id: z.string(),
    ts: z.string(),
    channel_values: z.record(z.string(), z.unknown()),
    channel_versions: Versions,
    versions_seen: z.record(z.string(), Versions),
  }),
  step: z.number(),
  writes: z.array(z.tuple([z.string(), z.string(), z.unknown()])),
  /** The node that it leads to, by its own name, which LangGraph may not know. */
  leadsTo: z.string().optional(),
});
type Position = z.infer<typeof Position>;

/**
 * The checkpoint that one step starts from, and then the one that it leaves. The state is stored
 * beside it, so that readers need no LangGraph.
 */
export class CheckpointHolder {
  position: Position | undefined;
  leadsTo: string | undefined;

  constructor(stored: string | null) {
    if (stored === null) return;
    this.position = Position.parse(JSON.parse(stored));
    // Format 1 has no `leadsTo`, and compiled every node under its own name.
    this.leadsTo = this.position.leadsTo ?? triggeredNodeOf(this.position.checkpoint);
  }

  /** Makes the graph go on at this compiled node. */
  goTo(node: string): void {
    this.position ??= { checkpoint: emptyCheckpoint(), step: -1, writes: [] };
    trigger(this.position.checkpoint, node);
  }

  /**
   * Only the channels that hold a value can trigger a node, so the versions of the others, and
   * what finished nodes have seen, are left out. That keeps a checkpoint from growing.
   */
  serialize(): string {
    if (!this.position) throw new Error("The graph left no checkpoint");
    const whole = this.position.checkpoint;
    const versions = Object.entries(whole.channel_versions);
    const channel_versions = Object.fromEntries(
      versions.filter(([channel]) => channel in whole.channel_values),
    );
    const checkpoint = { ...whole, channel_versions, versions_seen: {} };
    return JSON.stringify({ ...this.position, checkpoint, leadsTo: this.leadsTo });
  }
}

function holderOf(config: Config): CheckpointHolder {
  const holder: unknown = config.configurable?.["holder"];
  if (holder instanceof CheckpointHolder) return holder;
  throw new Error("The graph was invoked without a checkpoint holder");
}

function addressOf(config: Config, checkpoint_id: string): Config {
  return { configurable: { ...config.configurable, checkpoint_id } };
}

/** Keeps checkpoints in the invocation's holder, so the engine does one read and one commit per step. */
export class StepSaver extends BaseCheckpointSaver {
  getTuple(config: Config): Promise<CheckpointTuple | undefined> {
    const { position } = holderOf(config);
    return Promise.resolve(
      position && {
        config: addressOf(config, position.checkpoint.id),
        checkpoint: position.checkpoint,
        metadata: { source: "loop", step: position.step, parents: {} },
        pendingWrites: position.writes,
      },
    );
  }

  put(config: Config, checkpoint: Checkpoint, { step }: CheckpointMetadata): Promise<Config> {
    holderOf(config).position = { checkpoint, step, writes: [] };
    return Promise.resolve(addressOf(config, checkpoint.id));
  }

  putWrites(config: Config, writes: [string, unknown][], task: string): Promise<void> {
    const { position } = holderOf(config);
    if (position && position.checkpoint.id === config.configurable?.["checkpoint_id"]) {
      for (const [channel, value] of writes) position.writes.push([task, channel, value]);
    }
    return Promise.resolve();
  }

  list(): never {
    throw new Error("Only a run's latest checkpoint is kept");
  }

  deleteThread(): never {
    throw new Error("A checkpoint is deleted with its run");
  }
}
