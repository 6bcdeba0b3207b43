// The steps that carry a run between Redis and the database. Redis is right about any run that it
// holds. Each step is a compare-and-set in one store, so any may be repeated, raced or cut short.
import { randomUUID } from "node:crypto";
import { commit, hasEnded, type RedisCommand, type Run, type Workflow } from "@tripmate/engine";
import { bookkeeping, type Ledger } from "@tripmate/engine/bookkeeping";
import { defineScript, type Store } from "@tripmate/platform";
import { z } from "zod";
import { ARCHIVE_SET, type Archive } from "./archive.ts";
import type { Summary } from "./summaries.ts";

/**
 * A run that is deleted, or leaves Redis again, leaves a hash with a new token there for this long.
 * A process that read the database's earlier copy a moment ago then fails to bring it back.
 */
const MARKER_MS = 600_000;

const readWhole = defineScript(`
  local fields = redis.call("HMGET", KEYS[1], "token", "format", "run", "state", "checkpoint")
  if fields[1] ~= ARGV[1] then return false end
  return { fields[2], fields[3], fields[4], fields[5] or "", redis.call("LRANGE", KEYS[2], 0, -1) }
`);
const Whole = z.tuple([z.string(), z.string(), z.string(), z.string(), z.array(z.string())]);

const RecordKeys = z.record(z.string(), z.string());

/** One version of a run. Its token is the same in both stores. */
interface Version<Meta> {
  run: Run<Meta>;
  token: string;
}

/** A run is `elsewhere` if it is archived, or unknown. `token` is that of its key in Redis. */
type Whereabouts =
  | { place: "redis" | "elsewhere"; token: string }
  | { place: "deleted"; token: string; records: Record<string, string> };

/** An ended run's `readyAt` is when it ended. */
export const moveTimeOf = (run: Run, afterMs: number) =>
  hasEnded(run) ? run.readyAt + afterMs : null;

type Parts<Meta> = Pick<Ledger<Meta>, "keys" | "policy"> & {
  store: Store;
  archive: Omit<Archive<unknown, Meta>, "summaryOf">;
  workflow: Ledger<Meta>["workflow"] & Pick<Workflow<unknown, Meta>, "ownedKeys">;
};

export class Transfers<Meta> {
  readonly #parts: Parts<Meta>;
  /** Without the workflow's alarms, which stay in Redis: what is owed for a run is still done. */
  readonly #ledger: Ledger<Meta>;

  constructor(parts: Parts<Meta>) {
    this.#parts = parts;
    const alarms = (run: Run) => ({ [ARCHIVE_SET]: moveTimeOf(run, parts.archive.afterMs) });
    this.#ledger = { ...parts, workflow: { ...parts.workflow, alarms } };
  }

  async locate(id: string): Promise<Whereabouts> {
    const { store, keys } = this.#parts;
    const fields = await store.redis.hmget(keys.run(id), "token", "format", "deleted");
    const [held, format, deleted] = fields;
    const token = held ?? "";
    if (deleted) return { place: "deleted", token, records: RecordKeys.parse(JSON.parse(deleted)) };
    return { place: format ? "redis" : "elsewhere", token };
  }

  /** Copies an ended run to the database, and only then takes it out of Redis. */
  async moveOut(
    { run, token }: Version<Meta>,
    summary: Summary,
  ): Promise<"moved" | "changed" | "deleted"> {
    const { store, keys, archive, workflow } = this.#parts;
    const { id, tenant, createdAt, expiresAt } = run;
    if (expiresAt === null) throw new Error(`${id} has not ended`);
    const key = keys.run(id);

    // In this order, so that what is read from Redis is no older than the copy that it replaces.
    const holding = await archive.tables.readHolding(id);
    if (holding?.token === null) return "deleted";
    const whole = await readWhole(store.redis, [key, keys.events(id)], [token]);
    if (!whole) return "changed";
    const [format, record, state, checkpoint, events] = Whole.parse(whole);
    const fields = { token, tenant, format, run: record, state, checkpoint };
    const lists = workflow.indexes?.(run) ?? [];

    const droppingRecords = await this.#copyRecords(archive.recordsOf(run));
    const copy = { id, createdAt, expiresAt, lists, fields, events, summary };
    if (!(await archive.tables.put(copy, holding))) return "changed";

    const marker = randomUUID();
    const writes: RedisCommand[] = [
      ["DEL", key],
      ["DEL", keys.events(id)],
      ...droppingRecords,
      ...bookkeeping(this.#ledger, id, run, null),
      ...this.#ownedKeys(run).map((owned): RedisCommand => ["PEXPIREAT", owned, expiresAt]),
    ];
    if (holding) writes.push(["HSET", key, "token", marker], ["PEXPIRE", key, MARKER_MS]);
    const { outcome } = await commit(store, { key, expected: token, token: marker, writes });
    return outcome === "won" ? "moved" : "changed";
  }

  /** Puts this version back in Redis, if it is the one that is archived. True if this call did. */
  async bringBack({ run, token }: Version<Meta>): Promise<boolean> {
    const { store, keys, archive } = this.#parts;
    const { id, seq } = run;
    const { place, token: expected } = await this.locate(id);
    if (place !== "elsewhere") return false;
    const events = await archive.tables.readEvents(id);
    const fields = await archive.tables.readFields(id);
    if (fields?.token !== token) return false;

    const key = keys.run(id);
    const writes: RedisCommand[] = [
      ["HSET", key, "seq", seq, ...Object.entries(fields).flat()],
      ["RPUSH", keys.events(id), ...events],
      ...[key, ...this.#ownedKeys(run)].map((each): RedisCommand => ["PERSIST", each]),
      ...bookkeeping(this.#ledger, id, null, run),
    ];
    return (await commit(store, { key, expected, token, writes })).outcome === "won";
  }

  /**
   * Commits `removal`, and a marker that hides any copy in the database until that is erased.
   * False when the run changed since it was read.
   */
  async markDeleted({ run, token }: Version<Meta>, removal: RedisCommand[]): Promise<boolean> {
    const { store, keys, archive } = this.#parts;
    const held = await this.locate(run.id);
    if (held.place === "deleted") return true;
    const key = keys.run(run.id);
    const marker = randomUUID();
    const writes: RedisCommand[] = [
      ...removal,
      ["HSET", key, "token", marker, "deleted", JSON.stringify(archive.recordsOf(run))],
      ["ZADD", keys.due(ARCHIVE_SET).partFor(run.id), Date.now(), run.id],
    ];
    const expected = held.place === "redis" ? token : held.token;
    return (await commit(store, { key, expected, token: marker, writes })).outcome === "won";
  }

  /** Erases the database's copy of a run that is marked as deleted, and moves its records there. */
  async finishDeletion(id: string): Promise<void> {
    const { store, keys, archive, policy } = this.#parts;
    const held = await this.locate(id);
    if (held.place !== "deleted") return;
    await archive.tables.erase(id, Date.now() + policy.retentionMs);
    const key = keys.run(id);
    const writes: RedisCommand[] = [
      ["ZREM", keys.due(ARCHIVE_SET).partFor(id), id],
      ...(await this.#copyRecords(held.records)),
      ["PEXPIRE", key, MARKER_MS],
    ];
    await commit(store, { key, expected: held.token, token: held.token, writes });
  }

  /** Takes an earlier version's copy out of the lists that the run has left since. */
  relist(token: string, run: Run<Meta>): Promise<void> {
    const { archive, workflow } = this.#parts;
    return archive.tables.keepOnlyIn(workflow.indexes?.(run) ?? [], run.id, token);
  }

  /** Gives the writes that then take the records out of Redis. */
  async #copyRecords(records: Record<string, string>): Promise<RedisCommand[]> {
    const { store, archive } = this.#parts;
    const writes: RedisCommand[] = [];
    for (const [id, key] of Object.entries(records)) {
      const expiresAt = await store.redis.pexpiretime(key);
      const value = await store.redis.get(key);
      if (value === null || expiresAt < 0 || archive.staysInRedis?.(value)) continue;
      await archive.tables.putRecord({ id, value, expiresAt });
      writes.push(["DEL", key]);
    }
    return writes;
  }

  #ownedKeys(run: Run<Meta>): string[] {
    return this.#parts.workflow.ownedKeys?.(run) ?? [];
  }
}
