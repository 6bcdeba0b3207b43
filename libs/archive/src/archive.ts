import type { Run, Snapshot } from "@tripmate/engine";
import { readSettings, type Host } from "@tripmate/platform";
import { Database } from "./database.ts";
import { DeliveryTable } from "./delivery-table.ts";
import { ArchiveSettings } from "./settings.ts";
import { Summaries, type Summary } from "./summaries.ts";
import { Tables } from "./tables.ts";

/** The due set of runs to move, and of deletions that the database has yet to hear of. */
export const ARCHIVE_SET = "archive";

/** What the archive must know of a workflow. Each function is pure. */
export interface ArchiveRules<State, Meta> {
  /** The keys, by id, of strings that outlive the run. They expire, and are in its partition. */
  recordsOf(run: Run<Meta>): Record<string, string>;
  /** True for a record that has yet to be rewritten, and so stays in Redis. */
  staysInRedis?(record: string): boolean;
  summaryOf(snapshot: Snapshot<State, Meta>): Summary;
  /** A list that holds no ended run is read from Redis alone, and so outlasts the database. */
  holdsEndedRuns(index: string): boolean;
}

export interface DeliveryArchive {
  deliveries: DeliveryTable;
  /** How long an ended run, or a settled delivery, stays in Redis. */
  afterMs: number;
}

export interface Archive<State, Meta> extends ArchiveRules<State, Meta>, DeliveryArchive {
  tables: Tables;
  summaries: Summaries;
}

/** Null without a database. Nothing connects until it is needed. */
export function openArchive<State, Meta>(
  { env, store, log }: Pick<Host, "env" | "store" | "log">,
  rules: ArchiveRules<State, Meta>,
): Archive<State, Meta> | null {
  const settings = readSettings(ArchiveSettings, env);
  if (!settings.TRIPMATE_DATABASE_URL) return null;
  const database = new Database(settings.TRIPMATE_DATABASE_URL, store.prefix, log);
  return {
    ...rules,
    tables: new Tables(database),
    summaries: new Summaries(database),
    deliveries: new DeliveryTable(database),
    afterMs: settings.TRIPMATE_ARCHIVE_AFTER_SECONDS * 1000,
  };
}
