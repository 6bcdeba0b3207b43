import { randomInt } from "node:crypto";
import { Database } from "@tripmate/archive";
import { Engine, readPolicy } from "@tripmate/engine";
import { createLogger } from "@tripmate/platform";
import type { TestPostgres } from "@tripmate/testing/postgres";
import { INDEX, listRuns, tripPartsFor, type TripRun } from "@tripmate/workflow";
import { z } from "zod";
import type { Fleet } from "../../harness/index.ts";
import { median, millisecondsOf, round } from "../measure.ts";

const FEW = 1000;
const PAGE = 20;
const CANCELLED_EVERY = 50;
const WARM_UP = 50;
const SAMPLES = 300;
export const FILL_MS = 3_600_000;

export const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
export const idOf = (number: number) => `run_${number.toString(16).padStart(32, "0")}`;

export function openTrips({ store: shared, env }: Fleet, prefix = shared.prefix) {
  const store = { ...shared, prefix };
  const parts = tripPartsFor({ store, env, log });
  return new Engine({ ...parts, store, log, policy: readPolicy(env) });
}

/** Copies a real run's row under new ids. The log and the trigger are off, which only writes use. */
async function fill({ store }: Fleet, url: string, prefix: string, run: TripRun, count: number) {
  const database = new Database(url, prefix, log);
  const { schema } = database;
  const send = (text: string, values: unknown[] = []) =>
    database.query({ text, values, timeoutMs: FILL_MS }, z.unknown());
  const record = JSON.stringify({ ...run, id: "@id", status: "@status" });
  const lists = [INDEX.all(run.tenant), INDEX.approval(run.tenant, "approved")];

  await send(`ALTER TABLE ${schema}.runs SET UNLOGGED, DISABLE TRIGGER list_run`);
  await send(`ALTER TABLE ${schema}.listings SET UNLOGGED`);
  await send(
    `INSERT INTO ${schema}.runs
     SELECT copy.id, token, tenant, created_at, expires_at,
       $1::text[] || (tenant || ':status:' || status), format,
       convert_to(replace(replace($2, '@id', copy.id), '@status', status), 'UTF8'),
       state, checkpoint, events
     FROM "${store.prefix}".runs AS original, (
       SELECT 'run_' || lpad(to_hex(number), 32, '0') AS id,
         CASE WHEN number % ${CANCELLED_EVERY} = 0 THEN 'cancelled' ELSE 'completed' END AS status
       FROM generate_series(1, ${count}) AS number
     ) AS copy
     WHERE original.id = $3`,
    [lists, record, run.id],
  );
  await send(`INSERT INTO ${schema}.listings SELECT unnest(lists), id FROM ${schema}.runs`);
  await send(`VACUUM (ANALYZE, PROCESS_TOAST false) ${schema}.runs, ${schema}.listings`);
  database.close();
}

/** The calls that the gateway makes, without HTTP, whose fixed cost would hide any growth. */
function readsOf(fleet: Fleet, prefix: string, tenant: string, count: number) {
  const engine = openTrips(fleet, prefix);
  async function page(index: string, cursor?: string): Promise<void> {
    const { found } = await listRuns(engine, {
      tenant,
      index,
      cursor,
      limit: PAGE,
      matches: () => true,
    });
    if (found.length !== PAGE) throw new Error(`A page of ${index} has ${found.length} runs`);
  }
  return {
    async run() {
      if (!(await engine.runs.read(idOf(randomInt(1, count))))) throw new Error("A run is missing");
    },
    page: () => page(INDEX.all(tenant)),
    filtered_page: () => page(INDEX.status(tenant, "cancelled")),
    deep_page: () => page(INDEX.all(tenant), idOf(randomInt(PAGE + 1, count))),
  };
}

/** Two archives lie side by side and are read in turn, so that a busy machine slows both alike. */
export async function measureReads(fleet: Fleet, postgres: TestPostgres, count: number) {
  const id = await postgres.sql(`SELECT min(id) FROM "${fleet.store.prefix}".runs`);
  const run = await openTrips(fleet).runs.readRecord(id);
  if (!run) throw new Error("No run was archived");
  await fill(fleet, postgres.url, "few", run, FEW);
  await fill(fleet, postgres.url, "many", run, count);
  const few = readsOf(fleet, "few", run.tenant, FEW);
  const many = readsOf(fleet, "many", run.tenant, count);

  const median_ms: Record<string, object> = {};
  for (const name of ["run", "page", "filtered_page", "deep_page"] as const) {
    const fewTimes: number[] = [];
    const manyTimes: number[] = [];
    while (fewTimes.length < WARM_UP + SAMPLES) {
      fewTimes.push(await millisecondsOf(few[name]));
      manyTimes.push(await millisecondsOf(many[name]));
    }
    const [ofFew, ofMany] = [median(fewTimes.slice(WARM_UP)), median(manyTimes.slice(WARM_UP))];
    median_ms[name] = { [FEW]: round(ofFew), [count]: round(ofMany), ratio: round(ofMany / ofFew) };
  }
  const bytes = await postgres.sql(
    "SELECT pg_total_relation_size('many.runs') + pg_total_relation_size('many.listings')",
  );
  return { median_ms, database_kb_per_run: round(Number(bytes) / count / 1000) };
}
