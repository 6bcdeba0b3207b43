import {
  hasEnded,
  lastOfBoth,
  RunStore,
  type Policy,
  type Run,
  type Snapshot,
  type Workflow,
} from "@tripmate/engine";
import { isStoreOutage, type Store } from "@tripmate/platform";
import { ARCHIVE_SET, type Archive } from "./archive.ts";
import type { Wanted } from "./summaries.ts";
import { moveTimeOf, Transfers } from "./transfers.ts";

function ignoreOutage(error: unknown): void {
  if (!isStoreOutage(error)) throw error;
}

/**
 * A workflow's runs in Redis and in the archive, as if in one store. Every read asks Redis first.
 * A run reaches the database before it leaves Redis, so no read misses one that is moving.
 */
export class ArchivingRunStore<State, Meta> extends RunStore<State, Meta> {
  readonly archive: Archive<State, Meta>;
  readonly transfers: Transfers<Meta>;
  readonly #retentionMs: number;

  constructor(
    store: Store,
    workflow: Workflow<State, Meta>,
    policy: Policy,
    archive: Archive<State, Meta>,
  ) {
    const alarms = (run: Run<Meta>) => ({
      ...workflow.alarms?.(run),
      [ARCHIVE_SET]: moveTimeOf(run, archive.afterMs),
    });
    super(store, { ...workflow, alarms }, policy);
    this.archive = archive;
    this.#retentionMs = policy.retentionMs;
    this.transfers = new Transfers({ store, keys: this.keys, policy, workflow, archive });
  }

  /** An archived run is changed in Redis, like any other. */
  override async write(...args: Parameters<RunStore<State, Meta>["write"]>) {
    const [before] = args;
    // A damaged record is refused there, and must not be brought back first.
    if (!before || before.storedStatus || !hasEnded(before.run)) return super.write(...args);
    const wasArchived = await this.transfers.bringBack(before);
    const result = await super.write(...args);
    if (result.outcome !== "won" || hasEnded(result.snapshot.run)) return result;
    // If this fails, a count is one too high until the run moves again. Lists check each run.
    const relisting = this.transfers.relist(before.token, result.snapshot.run).catch(() => null);
    if (wasArchived) await relisting;
    return result;
  }

  override async remove(snapshot: Snapshot<State, Meta>): Promise<boolean> {
    if (!(await this.transfers.markDeleted(snapshot, this.removalOf(snapshot)))) return false;
    // The mover finishes it once the database is back.
    await this.transfers.finishDeletion(snapshot.run.id).catch(ignoreOutage);
    return true;
  }

  /** While the database is down it counts Redis's alone, so that queues can still be watched. */
  override async countIndex(name: string): Promise<number> {
    const inRedis = await super.countIndex(name);
    if (!this.archive.holdsEndedRuns(name)) return inRedis;
    return inRedis + ((await this.archive.tables.count(name).catch(ignoreOutage)) ?? 0);
  }

  override async readKept(record: { id: string; key: string }): Promise<string | null> {
    return (await super.readKept(record)) ?? this.archive.tables.readRecord(record.id);
  }

  override async readIndex(name: string, cursor: string | null, count: number) {
    const inRedis = await super.readIndex(name, cursor, count);
    if (!this.archive.holdsEndedRuns(name)) return inRedis;
    return lastOfBoth(inRedis, await this.archive.tables.readIds(name, cursor, count), count);
  }

  /** As `readIndex`, but in place of the archive's part of the list, its runs that may be wanted. */
  async searchIndex(name: string, wanted: Wanted, cursor: string | null, count: number) {
    const inRedis = await super.readIndex(name, cursor, count);
    if (!this.archive.holdsEndedRuns(name)) return inRedis;
    return lastOfBoth(inRedis, await this.archive.summaries.search(wanted, cursor, count), count);
  }

  /** For a run that is deleted or expired: erases its row now, or throws. */
  eraseCopy(id: string): Promise<void> {
    return this.archive.tables.erase(id, Date.now() + this.#retentionMs);
  }

  protected override async readHash(id: string, names: string[]): Promise<(string | null)[]> {
    const [format, deleted, ...values] = await super.readHash(id, ["format", "deleted", ...names]);
    if (deleted) return names.map(() => null);
    if (format) return values;
    const fields: Record<string, string> = (await this.archive.tables.readFields(id)) ?? {};
    return names.map((name) => fields[name] ?? null);
  }

  /** An archived run's events come in one page. */
  protected override async readEventLines(id: string, after: number, pageBytes?: number) {
    const lines = await super.readEventLines(id, after, pageBytes);
    if (lines.length > 0) return lines;
    const { place } = await this.transfers.locate(id);
    if (place === "elsewhere") return (await this.archive.tables.readEvents(id)).slice(after);
    // It may have been brought back between the two reads.
    return super.readEventLines(id, after, pageBytes);
  }
}
