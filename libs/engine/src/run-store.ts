import { randomUUID } from "node:crypto";
import { defineScript, type Store } from "@tripmate/platform";
import { z } from "zod";
import { bookkeeping, type Ledger } from "./bookkeeping.ts";
import { commit, type CommitResult, type Guard } from "./commit.ts";
import { readLines } from "./event-pages.ts";
import { keysFor, type Keys } from "./keys.ts";
import type { Policy } from "./policy.ts";
import { isActive, RunEvent, RunRecord, type Change, type RedisCommand, type Run } from "./run.ts";
import { countMembers, readLastIds } from "./split-sets.ts";
import { encodeState, stateJsonOf } from "./stored-state.ts";
import { usageWrites } from "./tenant-usage.ts";
import { checkStorable, jsonIn, salvageRun, UnreadableError } from "./unreadable.ts";
import type { Workflow } from "./workflow.ts";

/** A run as read or as just written. A commit from it wins only if no other came between. */
export interface Snapshot<State, Meta> {
  run: Run<Meta>;
  /** Parsed on first use. */
  state: () => State;
  /** LangGraph's position as JSON, without the state. Null before the first step. */
  checkpoint: string | null;
  token: string;
  /** Set when `run` is only what could be read of the record. It can be deleted, but not changed. */
  storedStatus?: Run["status"];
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

/** Reads and writes one workflow's runs in Redis. It enqueues nothing. An archive extends it. */
export class RunStore<State, Meta> {
  readonly keys: Keys;
  readonly #store: Store;
  readonly #workflow: Workflow<State, Meta>;
  readonly #ledger: Ledger<Meta>;
  readonly #record: z.ZodType<Run<Meta>>;
  readonly #checked = new WeakSet<object>();

  constructor(store: Store, workflow: Workflow<State, Meta>, policy: Policy) {
    this.keys = keysFor(store, workflow.name);
    this.#store = store;
    this.#workflow = workflow;
    this.#ledger = { keys: this.keys, policy, workflow };
    this.#record = RunRecord.extend({ meta: workflow.meta });
  }

  async read(id: string): Promise<Snapshot<State, Meta> | null> {
    const [token, run, state, checkpoint, tenant] = await this.#fields(
      id,
      "token",
      "run",
      "state",
      "checkpoint",
      "tenant",
    );
    if (!token || !run || !state) return null;
    const record = this.#parseRecord(id, run, tenant);
    let parsed: State | undefined;
    return {
      ...record,
      state: () => (parsed ??= this.#parseState(state, record)),
      checkpoint: checkpoint || null,
      token,
    };
  }

  /** The run alone, for readers that need none of its state. */
  async readRecord(id: string): Promise<Run<Meta> | null> {
    const [run, tenant] = await this.#fields(id, "run", "tenant");
    return run ? this.#parseRecord(id, run, tenant).run : null;
  }

  /** Whose the run is, without loading it. Format 1 has that in the record alone. */
  async readTenant(id: string): Promise<string | null> {
    const [tenant] = await this.#fields(id, "tenant");
    return tenant ?? (await this.readRecord(id))?.tenant ?? null;
  }

  async has(id: string): Promise<boolean> {
    const [token] = await this.#fields(id, "token");
    return Boolean(token);
  }

  /** With `pageBytes`, only as many as it takes to reach that size. */
  async readEvents(id: string, after: number, pageBytes?: number): Promise<NumberedEvent[]> {
    const lines = await this.readEventLines(id, after, pageBytes);
    return lines.map((line, at) => ({
      ...RunEvent.parse(JSON.parse(line)),
      number: after + at + 1,
    }));
  }

  /** The last `count` ids in an index before `cursor`, or of all, last first. */
  readIndex(name: string, cursor: string | null, count: number): Promise<string[]> {
    return readLastIds(this.#store, this.keys.index(name), cursor, count);
  }

  countIndex(name: string): Promise<number> {
    return countMembers(this.#store, this.keys.index(name));
  }

  /** A string that a commit wrote to outlive its run. */
  readKept({ key }: { id: string; key: string }): Promise<string | null> {
    return this.#store.redis.get(key);
  }

  /** How many of the tenant's active runs in this run's partition are older than it. */
  async readRank({ tenant, id }: Run): Promise<number> {
    return (await this.#store.redis.zrank(this.keys.backlog(tenant).partFor(id), id)) ?? 0;
  }

  /** Throws if the state could not be read back. A step asks first, and its commit need not again. */
  checkState(state: State): void {
    if (this.#checked.has(Object(state) as object)) return;
    checkStorable(this.#workflow.state, state);
    this.#checked.add(Object(state) as object);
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
    if (before?.storedStatus) throw new UnreadableError();
    if (graph) this.checkState(graph.state);
    const was = before?.run ?? null;
    const change = this.#workflow.extend?.(proposed, { before: was, state }) ?? proposed;
    const run = { ...change.run, updatedAt: Date.now() };
    checkStorable(this.#record, run);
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
      "tenant",
      tenant,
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
  async remove(snapshot: Snapshot<State, Meta>): Promise<boolean> {
    const key = this.keys.run(snapshot.run.id);
    const writes = this.removalOf(snapshot);
    const result = await commit(this.#store, { key, expected: snapshot.token, token: "", writes });
    return result.outcome === "won";
  }

  protected removalOf({ run, storedStatus = run.status }: Snapshot<State, Meta>): RedisCommand[] {
    const key = this.keys.run(run.id);
    const owned = [key, this.keys.events(run.id), ...(this.#workflow.ownedKeys?.(run) ?? [])];
    return [
      ...owned.map((each): RedisCommand => ["DEL", each]),
      ...bookkeeping(this.#ledger, run.id, { ...run, status: storedStatus }, null),
      ["PUBLISH", key, "deleted"],
      ["PUBLISH", this.keys.aborts, run.id],
    ];
  }

  protected readHash(id: string, names: string[]): Promise<(string | null)[]> {
    return this.#store.redis.hmget(this.keys.run(id), ...names);
  }

  protected readEventLines(id: string, after: number, pageBytes?: number): Promise<string[]> {
    return readLines(this.#store.redis, this.keys.events(id), after, pageBytes);
  }

  #parseRecord(
    id: string,
    text: string,
    tenant: string | null | undefined,
  ): Pick<Snapshot<State, Meta>, "run" | "storedStatus"> {
    const stored = jsonIn(() => text);
    const run = this.#record.safeParse(stored).data;
    if (run) return { run };
    const { graph, meta, blankMeta } = this.#workflow;
    if (blankMeta === undefined) throw new UnreadableError();
    return salvageRun(
      { id, tenant: tenant ?? "", node: graph.start, meta: blankMeta },
      meta,
      stored,
    );
  }

  /** The state of a damaged record counts as unreadable too, so that nothing acts on the run. */
  #parseState(text: string, { storedStatus }: { storedStatus?: unknown }): State {
    const stored = jsonIn(() => stateJsonOf(text));
    const result = this.#workflow.state.safeParse(stored);
    if (!result.success || storedStatus) throw new UnreadableError(stored);
    return result.data;
  }

  async #fields(id: string, ...names: string[]): Promise<(string | null)[]> {
    const [format, ...values] = await this.readHash(id, ["format", ...names]);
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
