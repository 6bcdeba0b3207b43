import { randomUUID } from "node:crypto";
import { defineScript, type Store } from "@tripmate/platform";
import { z } from "zod";
import { bookkeeping, type Ledger } from "./bookkeeping.ts";
import { commit, type CommitResult, type Guard } from "./commit.ts";
import { keysFor, type Keys } from "./keys.ts";
import type { Policy } from "./policy.ts";
import { isActive, RunEvent, RunRecord, type Change, type RedisCommand, type Run } from "./run.ts";
import { encodeState, stateJsonOf } from "./stored-state.ts";
import { usageWrites } from "./tenant-usage.ts";
import type { Workflow } from "./workflow.ts";

/** A run as read or as just written. A commit from it wins only if no other came between. */
export interface Snapshot<State, Meta> {
  run: Run<Meta>;
  /** Parsed on first use. */
  state: () => State;
  /** LangGraph's position as JSON, without the state. Null before the first step. */
  checkpoint: string | null;
  token: string;
}

/** An event with its place in the run's history, counted from 1. */
export type NumberedEvent = RunEvent & { number: number };

export class NewerFormatError extends Error {
  override readonly name = "NewerFormatError";

  constructor(id: string, format: string) {
    super(`${id} is stored in format ${format}, which needs a newer version of TripMate`);
  }
}

const appendIfCurrent = defineScript(`
  if redis.call("HGET", KEYS[1], "seq") ~= ARGV[1] then return 0 end
  redis.call("RPUSH", KEYS[2], ARGV[2])
  return redis.call("PUBLISH", KEYS[1], "running")
`);

/** Reads and writes one workflow's runs in Redis. It enqueues nothing. */
export class RunStore<State, Meta> {
  readonly keys: Keys;
  readonly #store: Store;
  readonly #workflow: Workflow<State, Meta>;
  readonly #ledger: Ledger<Meta>;
  readonly #record: z.ZodType<Run<Meta>>;

  constructor(store: Store, workflow: Workflow<State, Meta>, policy: Policy) {
    this.keys = keysFor(store, workflow.name);
    this.#store = store;
    this.#workflow = workflow;
    this.#ledger = { keys: this.keys, policy, workflow };
    this.#record = RunRecord.extend({ meta: workflow.meta });
  }

  async read(id: string): Promise<Snapshot<State, Meta> | null> {
    const [token, run, state, checkpoint] = await this.#fields(
      id,
      "token",
      "run",
      "state",
      "checkpoint",
    );
    if (!token || !run || !state) return null;
    let parsed: State | undefined;
    return {
      run: this.#record.parse(JSON.parse(run)),
      state: () => (parsed ??= this.#workflow.state.parse(JSON.parse(stateJsonOf(state)))),
      checkpoint: checkpoint || null,
      token,
    };
  }

  /** The run alone, for readers that need none of its state. */
  async readRecord(id: string): Promise<Run<Meta> | null> {
    const [run] = await this.#fields(id, "run");
    return run ? this.#record.parse(JSON.parse(run)) : null;
  }

  async readEvents(id: string, after: number): Promise<NumberedEvent[]> {
    const lines = await this.#store.redis.lrange(this.keys.events(id), after, -1);
    return lines.map((line, at) => ({
      ...RunEvent.parse(JSON.parse(line)),
      number: after + at + 1,
    }));
  }

  /** How many of the tenant's active runs in this run's partition are older than it. */
  async readRank({ tenant, id }: Run): Promise<number> {
    return (await this.#store.redis.zrank(this.keys.backlog(tenant).partFor(id), id)) ?? 0;
  }

  /**
   * Commits a change, with the graph's new state and checkpoint if it moved. When it wins and
   * a new job is owed, `lastReply` is the run's rank in its tenant's backlog.
   */
  async write(
    before: Snapshot<State, Meta> | null,
    proposed: Change<Meta>,
    {
      graph,
      guards = [],
    }: { graph?: { state: State; checkpoint: string | null }; guards?: Guard[] },
  ): Promise<CommitResult & { snapshot: Snapshot<State, Meta> }> {
    const state = graph ? () => graph.state : before?.state;
    if (!state) throw new Error("A new run needs a state");
    const was = before?.run ?? null;
    const change = this.#workflow.extend?.(proposed, { before: was, state }) ?? proposed;
    const run = { ...change.run, updatedAt: Date.now() };
    const { id, tenant } = run;
    const key = this.keys.run(id);
    const token = randomUUID();
    const checkpoint = change.rewind ? null : (graph?.checkpoint ?? before?.checkpoint ?? null);

    const fields = [
      "format",
      this.#workflow.format,
      "token",
      token,
      "seq",
      run.seq,
      "run",
      JSON.stringify(run),
    ];
    if (graph) fields.push("state", encodeState(graph.state, { atRest: !isActive(run) }));
    if (graph || change.rewind) fields.push("checkpoint", checkpoint ?? "");
    const writes: RedisCommand[] = [
      ["HSET", key, ...fields],
      ...bookkeeping(this.#ledger, id, was, run),
      ...(change.usage ? usageWrites(this.#store, run, change.usage) : []),
      ...(change.writes ?? []),
      ...this.#announce(run, change.events),
    ];
    if (run.seq !== was?.seq) writes.push(["ZRANK", this.keys.backlog(tenant).partFor(id), id]);
    const expected = before?.token ?? "";
    const result = await commit(this.#store, { key, expected, token, guards, writes });
    return { ...result, snapshot: { run, state, checkpoint, token } };
  }

  /** Adds an event without changing the run, unless the run has moved on or is gone. */
  async append({ id, seq }: Run, event: RunEvent): Promise<void> {
    const keys = [this.keys.run(id), this.keys.events(id)];
    await appendIfCurrent(this.#store.redis, keys, [seq, JSON.stringify(event)]);
  }

  /** False when the run changed since it was read. */
  async remove({ run, token }: Snapshot<State, Meta>): Promise<boolean> {
    const key = this.keys.run(run.id);
    const owned = [key, this.keys.events(run.id), ...(this.#workflow.ownedKeys?.(run) ?? [])];
    const writes: RedisCommand[] = [
      ...owned.map((each): RedisCommand => ["DEL", each]),
      ...bookkeeping(this.#ledger, run.id, run, null),
      ["PUBLISH", key, "deleted"],
      ["PUBLISH", this.keys.aborts, run.id],
    ];
    const result = await commit(this.#store, { key, expected: token, token: "", writes });
    return result.outcome === "won";
  }

  async #fields(id: string, ...names: string[]): Promise<(string | null)[]> {
    const [format, ...values] = await this.#store.redis.hmget(
      this.keys.run(id),
      "format",
      ...names,
    );
    if (format && Number(format) > this.#workflow.format) throw new NewerFormatError(id, format);
    return values;
  }

  #announce({ id, status }: Run, events: RunEvent[]): RedisCommand[] {
    if (events.length === 0) return [];
    return [
      ["RPUSH", this.keys.events(id), ...events.map((event) => JSON.stringify(event))],
      ["PUBLISH", this.keys.run(id), status],
    ];
  }
}
