import { Database } from "@tripmate/archive";
import { termNumber } from "@tripmate/archive/summaries";
import type { RunSearch } from "@tripmate/contracts";
import { startTestPostgres, type TestPostgres } from "@tripmate/testing/postgres";
import { INDEX, listRuns, readTallies, reportOf, type TripSnapshot } from "@tripmate/workflow";
import { TERM, termsOf } from "@tripmate/workflow/finding/terms";
import { z } from "zod";
import type { Fleet } from "../../harness/index.ts";
import { withFleet } from "../fleet/trips.ts";
import { median, millisecondsOf, round, type BenchOptions } from "../measure.ts";
import { archiveTrip } from "./leftovers.ts";
import { FILL_MS, idOf, log, openTrips } from "./reads.ts";

const SCHEMA = "searched";
const PAGE = 20;
const SAMPLES = 30;

/** Run number n has the word `${name}${n % size}` of each. */
const VOCABULARIES = { half: 2, team: 10, town: 499, user: 4999, order: 49_999 };
/** In the oldest tenth only, which is the index's worst case. */
const FORMER = "former";

const SEARCHES: Record<string, (sample: number) => RunSearch> = {
  rare_word: (sample) => ({ q: `order${sample}` }),
  uncommon_word: (sample) => ({ q: `town${sample}` }),
  common_word: (sample) => ({ q: `half${sample % 2}` }),
  absent_word: (sample) => ({ q: `nowhere${sample}` }),
  two_words: (sample) => ({ q: `town${sample} team${sample % 10}` }),
  two_common_words_that_never_meet: () => ({ q: "half0 half1" }),
  word_of_the_oldest_tenth: () => ({ q: FORMER }),
  requester: (sample) => ({ requester: `user${sample}` }),
  requester_and_word: (sample) => ({ requester: `user${sample}`, q: "half0" }),
};

const numbersBelow = (size: number) => Array.from({ length: size }, (_, at) => at);

function wordsOf(number: number, count: number): string[] {
  const words = Object.entries(VOCABULARIES).map(([name, size]) => `${name}${number % size}`);
  return number <= count / 10 ? [...words, FORMER] : words;
}

/** Every run has a real run's terms, and its own. Their bodies are left empty, for speed. */
async function fill(postgres: TestPostgres, database: Database, real: TripSnapshot, count: number) {
  const { tenant } = real.run;
  const send = (text: string, values: unknown[]) =>
    database.query({ text, values, timeoutMs: FILL_MS }, z.unknown());
  const numbered = (terms: string[]) => terms.map((term) => termNumber(tenant, term));
  const users = numbersBelow(VOCABULARIES.user).map((at) => INDEX.requester(tenant, `user${at}`));
  const vocabularies = Object.entries(VOCABULARIES)
    .map(([name, size]) => numbersBelow(size).map((at) => `${name}${at}`))
    .concat([users.map((index) => TERM.list(index))]);
  const ownTerms = vocabularies.map(({ length }, at) => `($${at + 4}::int[])[1 + n % ${length}]`);
  const series = `(SELECT n, 'run_' || lpad(to_hex(n), 32, '0') AS id
    FROM generate_series(1, ${count}) AS n) AS series`;

  await send(`ALTER TABLE ${SCHEMA}.runs SET UNLOGGED, DISABLE TRIGGER list_run`, []);
  const indexing = await postgres.sql(
    `SELECT pg_get_indexdef('${SCHEMA}.summaries_by_term'::regclass)`,
  );
  await postgres.sql(`ALTER TABLE ${SCHEMA}.listings SET UNLOGGED;
    ALTER TABLE ${SCHEMA}.summaries SET UNLOGGED; DROP INDEX ${SCHEMA}.summaries_by_term`);
  await send(
    `INSERT INTO ${SCHEMA}.summaries
     SELECT id, $1, now() - (${count} - n) * interval '1 year' / ${count},
       $2::int[] || ARRAY[${ownTerms.join()}] || CASE WHEN n <= ${count / 10} THEN $3::int[] END,
       true, convert_to('user' || n % ${users.length}, 'UTF8'), NULL, 'EUR', n % 3000, 500, 60000, true
     FROM ${series}`,
    [tenant, numbered([...termsOf(real)]), numbered([FORMER]), ...vocabularies.map(numbered)],
  );
  await send(
    `INSERT INTO ${SCHEMA}.listings SELECT list, id FROM ${series}
     JOIN unnest($1::text[]) WITH ORDINALITY AS users (list, at) ON at = 1 + n % ${users.length}`,
    [users],
  );
  await postgres.sql(`INSERT INTO ${SCHEMA}.runs (id, expires_at) SELECT id, 'infinity' FROM ${series};
    SET maintenance_work_mem = '1GB'; ${indexing}`);
  await postgres.sql(`VACUUM ANALYZE ${SCHEMA}.runs, ${SCHEMA}.listings, ${SCHEMA}.summaries`);
}

/** The newest page of matches, worked out without the database. */
function expectedFor({ q, requester }: RunSearch, count: number): number[] {
  const conditions = [...(q?.split(" ") ?? []), ...(requester ? [requester] : [])].map((word) => {
    if (word === FORMER) return (number: number) => number <= count / 10;
    const [name = "", size = 0] =
      Object.entries(VOCABULARIES).find(([each]) => word.startsWith(each)) ?? [];
    const remainder = Number(word.slice(name.length));
    return (number: number) => number % size === remainder;
  });
  const found: number[] = [];
  for (let number = count; number > 0 && found.length < PAGE; number -= 1) {
    if (conditions.every((has) => has(number))) found.push(number);
  }
  return found;
}

/** Gives the real run's body to the runs that a search should return. */
async function fillBodies(
  fleet: Fleet,
  database: Database,
  { run }: TripSnapshot,
  numbers: number[],
  count: number,
) {
  const records = numbers.map((number) => {
    const requester = { id: `user${number % VOCABULARIES.user}` };
    const meta = { ...run.meta, requester, metadata: { words: wordsOf(number, count) } };
    return JSON.stringify({ ...run, id: idOf(number), meta });
  });
  const text = `UPDATE ${SCHEMA}.runs AS held SET (token, tenant, format, record, state, checkpoint)
      = (original.token, original.tenant, original.format, convert_to(copy.record, 'UTF8'), original.state, original.checkpoint)
    FROM "${fleet.store.prefix}".runs AS original, unnest($1::text[], $2::text[]) AS copy (id, record)
    WHERE held.id = copy.id AND original.id = $3`;
  const values = [numbers.map(idOf), records, run.id];
  await database.query({ text, values, timeoutMs: FILL_MS }, z.unknown());
}

async function measureSearches(fleet: Fleet, postgres: TestPostgres, count: number) {
  const realId = await postgres.sql(`SELECT min(id) FROM "${fleet.store.prefix}".runs`);
  const real = await openTrips(fleet).runs.read(realId);
  const engine = openTrips(fleet, SCHEMA);
  if (!real) throw new Error("No run was archived");
  const { tenant } = real.run;
  const database = new Database(postgres.url, SCHEMA, log);
  const seedingMs = await millisecondsOf(() => fill(postgres, database, real, count));

  const search_ms: Record<string, object> = {};
  for (const [name, searchAt] of Object.entries(SEARCHES)) {
    const times: number[] = [];
    for (const wanted of numbersBelow(SAMPLES).map(searchAt)) {
      const expected = expectedFor(wanted, count);
      await fillBodies(fleet, database, real, expected, count);
      const listing = { ...wanted, tenant, index: INDEX.all(tenant), limit: PAGE };
      const startedAt = performance.now();
      const { found } = await listRuns(engine, { ...listing, matches: () => true });
      times.push(performance.now() - startedAt);
      if (found.map(({ run }) => run.id).join() !== expected.map(idOf).join()) {
        throw new Error(`${JSON.stringify(wanted)} found the wrong runs`);
      }
    }
    search_ms[name] = { median: round(median(times)), slowest: round(Math.max(...times)) };
  }
  database.close();
  const reportMs = await millisecondsOf(() => readTallies(engine, tenant, {}).then(reportOf));
  const bytes = await postgres.sql(`SELECT pg_total_relation_size('${SCHEMA}.summaries')`);
  return {
    seeding_s: round(seedingMs / 1000),
    search_ms,
    report_ms: round(reportMs),
    index_bytes_per_run: round(Number(bytes) / count),
  };
}

/** How long a page of a search takes in a large archive, without HTTP. */
export async function search({ runs = 1_000_000 }: BenchOptions) {
  const postgres = await startTestPostgres();
  const env = { TRIPMATE_DATABASE_URL: postgres.url, TRIPMATE_ARCHIVE_AFTER_SECONDS: "0" };
  try {
    return await withFleet({ layout: "one-process", env }, async (fleet) => {
      await archiveTrip(fleet, {});
      await fleet.stop();
      return measureSearches(fleet, postgres, runs);
    });
  } finally {
    await postgres.close();
  }
}
