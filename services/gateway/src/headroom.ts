import { countMembers } from "@tripmate/engine";
import { tryLater } from "@tripmate/http";
import { MOST_USED, readFullestMaster, type Host } from "@tripmate/platform";
import { openTripEngine, readOutsideAgents, tripGraph } from "@tripmate/workflow";

/** A run is small when accepted. These allow for its findings and draft, and for its final plan. */
const GROWTH_BYTES = { undrafted: 64 * 1024, drafted: 16 * 1024 };
/** Connections' buffers swell while runs move, by more than a small Redis keeps spare. */
const BUFFER_BYTES = 2 * 1024 * 1024;
const FRESH_MS = 250;

/** For `host.shared`: gives a check that refuses new work which Redis may have no room to finish. */
export function openHeadroomCheck(host: Host): () => Promise<void> {
  const { store } = host;
  const { keys } = host.shared(openTripEngine).runs;
  let reading: { at: number; spareBytes: Promise<number>; admitted: number } | undefined;

  async function readSpareBytes(): Promise<number> {
    const { usedBytes, maxBytes, masters } = await readFullestMaster(store);
    if (!maxBytes) return Infinity;
    const outside = (await readOutsideAgents(store)).map(({ name }) => name);
    const growths = [...Object.keys(tripGraph.nodes), ...outside].map(async (node) => {
      const waiting = await countMembers(store, keys.waiting(node));
      return waiting * GROWTH_BYTES[node === "human_approval" ? "drafted" : "undrafted"];
    });
    const promised = (await Promise.all(growths)).reduce((sum, bytes) => sum + bytes);
    // Runs spread evenly, so the fullest master is the first to run out.
    return (maxBytes * MOST_USED - usedBytes - BUFFER_BYTES) * masters - promised;
  }

  return async () => {
    if (!reading || Date.now() - reading.at > FRESH_MS) {
      reading = { at: Date.now(), spareBytes: readSpareBytes(), admitted: 0 };
    }
    // A burst shares one reading, so each request counts those before it.
    const wanted = ++reading.admitted * GROWTH_BYTES.undrafted;
    if (wanted <= (await reading.spareBytes)) return;
    const detail = "Redis is near its memory limit, so new work is refused.";
    throw tryLater(503, "store_full", detail, 30);
  };
}
