// How much of Redis one tenant holds.
import { countMembers, readFootprint } from "@tripmate/engine";
import type { Host } from "@tripmate/platform";
import { filesKeyOf, openThreadEngine } from "@tripmate/threads";
import { INDEX, openTripEngine } from "@tripmate/workflow";

/** A run is small when accepted. These allow for its findings and draft, and for its final plan. */
export const GROWTH_BYTES = { undrafted: 64 * 1024, drafted: 16 * 1024 };

/** Its runs, threads and files, and the room that is kept for its runs to finish. */
export async function readHeldBytes(host: Host, tenant: string): Promise<number> {
  const { store } = host;
  const trips = host.shared(openTripEngine);
  const { keys } = trips.runs;
  const [runBytes, threadBytes, active, asking, drafted] = await Promise.all([
    readFootprint(trips, INDEX.all(tenant)),
    readFootprint(host.shared(openThreadEngine), tenant, (id) => [filesKeyOf(store, id)]),
    countMembers(store, keys.backlog(tenant)),
    countMembers(store, keys.index(INDEX.status(tenant, "awaiting_input"))),
    countMembers(store, keys.index(INDEX.status(tenant, "awaiting_approval"))),
  ]);
  const promised = (active + asking) * GROWTH_BYTES.undrafted + drafted * GROWTH_BYTES.drafted;
  return runBytes + threadBytes + promised;
}
