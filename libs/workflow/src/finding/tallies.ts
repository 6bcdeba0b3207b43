// Reads the sums that a report is made of: by SQL from the archive, and run by run from Redis.
import { ArchivingRunStore, type Tally } from "@tripmate/archive";
import type { Period } from "@tripmate/contracts";
import { readLastIds, skipIfNewer } from "@tripmate/engine";
import { INDEX } from "../indexes.ts";
import { iso } from "../iso.ts";
import type { TripEngine, TripSnapshot } from "../meta.ts";
import { figuresOf } from "./figures.ts";
import { spanOf } from "./period.ts";

const MOST_READ_FROM_REDIS = 2000;
const BATCH = 50;

function tallyOf(snapshot: TripSnapshot): Tally[] {
  const figures = figuresOf(snapshot);
  if (!figures) return [];
  const { total, co2eKg, decisionMs, isWithinPolicy, ...labels } = figures;
  const tally = {
    ...labels,
    month: iso(snapshot.run.createdAt).slice(0, 7),
    lastId: snapshot.run.id,
    trips: 1,
    total: total ?? 0,
    co2eKg: co2eKg ?? 0,
    decided: Number(decisionMs !== null),
    decisionMs: decisionMs ?? 0,
    underPolicy: Number(isWithinPolicy !== null),
    withinPolicy: Number(isWithinPolicy),
  };
  return [tally];
}

export async function readTallies(
  { store, runs }: TripEngine,
  tenant: string,
  period: Period,
  mostRead = MOST_READ_FROM_REDIS,
) {
  const span = spanOf(period);
  const completed = runs.keys.index(INDEX.status(tenant, "completed"));
  const listed = await readLastIds(store, completed, span.idAbove, mostRead + 1);
  const inPeriod = listed.filter((id) => id >= span.idBelow);
  const ids = inPeriod.slice(0, mostRead);

  const inRedis: Tally[] = [];
  for (let from = 0; from < ids.length; from += BATCH) {
    const reads = ids.slice(from, from + BATCH).map((id) => runs.read(id).catch(skipIfNewer));
    for (const snapshot of await Promise.all(reads)) {
      if (snapshot && span.holds(snapshot.run)) inRedis.push(...tallyOf(snapshot));
    }
  }
  // A run that has moved meanwhile must not count twice.
  const archived =
    runs instanceof ArchivingRunStore ? await runs.archive.summaries.tally(tenant, span, ids) : [];
  return { tallies: inRedis.concat(archived), partial: inPeriod.length > ids.length };
}
