import type { Run } from "@tripmate/engine";
import { readSettings, type Host } from "@tripmate/platform";
import { Database } from "./database.ts";
import { ArchiveSettings } from "./settings.ts";
import { Tables } from "./tables.ts";

/** The due set of runs to move, and of deletions that the database has yet to hear of. */
export const ARCHIVE_SET = "archive";

/** What the archive must know of a workflow. Both functions are pure. */
export interface ArchiveRules<Meta> {
  /** The keys, by id, of strings that outlive the run. They expire, and are in its partition. */
  recordsOf(run: Run<Meta>): Record<string, string>;
  /** A list that holds no ended run is read from Redis alone, and so outlasts the database. */
  holdsEndedRuns(index: string): boolean;
}

export interface Archive<Meta> extends ArchiveRules<Meta> {
  tables: Tables;
  /** How long an ended run stays in Redis. */
  afterMs: number;
}

/** Null without a database. Nothing connects until it is needed. */
export function openArchive<Meta>(
  { env, store, log }: Pick<Host, "env" | "store" | "log">,
  rules: ArchiveRules<Meta>,
): Archive<Meta> | null {
  const settings = readSettings(ArchiveSettings, env);
  if (!settings.TRIPMATE_DATABASE_URL) return null;
  const tables = new Tables(new Database(settings.TRIPMATE_DATABASE_URL, store.prefix, log));
  return { ...rules, tables, afterMs: settings.TRIPMATE_ARCHIVE_AFTER_SECONDS * 1000 };
}
