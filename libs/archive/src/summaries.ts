// The narrow table that searches and reports read, so that neither opens a run.
import { crc32 } from "node:zlib";
import { z } from "zod";
import type { Database } from "./database.ts";

/** What a run adds to a report. */
export interface Figures {
  requester: string | null;
  requesterName: string | null;
  currency: string | null;
  total: number | null;
  co2eKg: number | null;
  decisionMs: number | null;
  isWithinPolicy: boolean | null;
}

export interface Summary {
  /** All that the run can be found by. */
  terms: Iterable<string>;
  /** Null for a run that no report counts. */
  figures: Figures | null;
}

export interface Wanted {
  tenant: string;
  terms: string[];
}

const Text = z.instanceof(Buffer).transform((bytes) => bytes.toString());
const Sum = z.coerce.number();
const Id = z.object({ id: z.string() });

/** The sums of one requester's runs, in one month and one currency. */
const Tally = z.object({
  month: z.string(),
  requester: Text.nullable(),
  requesterName: Text.nullable(),
  currency: z.string().nullable(),
  lastId: z.string(),
  trips: Sum,
  total: Sum,
  co2eKg: Sum,
  decided: Sum,
  decisionMs: Sum,
  underPolicy: Sum,
  withinPolicy: Sum,
});
export type Tally = z.infer<typeof Tally>;

/** A term that fills a page from this many runs is common, and needs no index. */
const RECENT_RUNS = 5000;
const REPORT_MS = 20_000;
/** Sorts after every id. */
const END = "~";

/** Small numbers keep the index small. Two terms may share one, so a reader checks each run. */
export const termNumber = (tenant: string, term: string) => crc32(`${tenant} ${term}`) | 0;

const bytesOf = (text: string | null) => (text === null ? null : Buffer.from(text));

/** The values of a row's columns, from `terms` on. */
export function summaryValues(tenant: string, { terms, figures }: Summary): unknown[] {
  return [
    Array.from(terms, (term) => termNumber(tenant, term)),
    figures !== null,
    bytesOf(figures?.requester ?? null),
    bytesOf(figures?.requesterName ?? null),
    figures?.currency,
    figures?.total,
    figures?.co2eKg,
    figures?.decisionMs,
    figures?.isWithinPolicy,
  ];
}

export class Summaries {
  readonly #database: Database;
  readonly #table: string;

  constructor(database: Database) {
    this.#database = database;
    this.#table = `${database.schema}.summaries`;
  }

  /**
   * The last ids before `cursor` of the runs that may have every term, last first. The statements
   * leave the planner no choice, since it would read the whole table for words that seldom meet.
   */
  async search({ tenant, terms }: Wanted, cursor: string | null, count: number) {
    const amongRecent = `SELECT id FROM (
        SELECT id, terms FROM ${this.#table} WHERE tenant = $1 AND id < $2
        ORDER BY id DESC LIMIT ${RECENT_RUNS}
      ) AS recent WHERE terms @> $3::integer[] ORDER BY id DESC LIMIT $4`;
    const byIndex = `WITH found AS MATERIALIZED (
        SELECT id, tenant FROM ${this.#table} WHERE terms @> (SELECT $3::integer[])
      ) SELECT id FROM found WHERE tenant = $1 AND id < $2 ORDER BY id DESC LIMIT $4`;
    const values = [tenant, cursor || END, terms.map((term) => termNumber(tenant, term)), count];

    const recent = await this.#database.query({ text: amongRecent, values }, Id);
    const rows =
      recent.length === count ? recent : await this.#database.query({ text: byIndex, values }, Id);
    return rows.map(({ id }) => id);
  }

  /** Of the runs created from `from` up to `until`, but for those in `except`. */
  tally(tenant: string, period: { from: number; until: number }, except: string[]) {
    const text = `SELECT to_char(month, 'YYYY-MM') AS month, requester,
        requester_name AS "requesterName", currency, max(id) AS "lastId", count(*) AS trips,
        sum(total) AS total, sum(co2e_kg) AS "co2eKg",
        count(decision_ms) AS decided, sum(decision_ms) AS "decisionMs",
        count(is_within_policy) AS "underPolicy",
        count(*) FILTER (WHERE is_within_policy) AS "withinPolicy"
      FROM (
        SELECT *, date_trunc('month', created_at AT TIME ZONE 'UTC') AS month FROM ${this.#table}
        WHERE tenant = $1 AND is_counted AND id <> ALL ($4::text[])
          AND created_at >= $2 AND created_at < $3
      ) AS counted GROUP BY counted.month, requester, requester_name, currency`;
    const bounds = [period.from, period.until].map((at) =>
      Number.isFinite(at) ? new Date(at) : String(at),
    );
    const values = [tenant, ...bounds, except];
    return this.#database.query({ text, values, timeoutMs: REPORT_MS }, Tally);
  }
}
