// V8 sizes its heap by the machine's memory, so a busy process with 50 MB of live objects would hold
// over 400 MB. Its size options work only on the command line, which we do not always write. Those
// used here are read at every collection, so they can be set from inside.
import { constants, PerformanceObserver, type PerformanceEntry } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** Both halves of the young generation. Node 24 would let it reach 128 MB. */
const YOUNG_BYTES = 32 * 2 ** 20;
/** The size at which to collect the old generation. Less means more full collections. */
const OLD_BYTES = 60 * 2 ** 20;
/** Whatever is live, it may outgrow that by this much. V8's own figure is the most. */
const LEAST_GROWTH_PERCENT = 25;
const MOST_GROWTH_PERCENT = 300;

function youngBytes(): number {
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
  return young?.space_size ?? 0;
}

function steerOldGeneration(): void {
  const old = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith("new_"));
  const liveBytes = old.reduce((sum, space) => sum + space.space_used_size, 0);
  const wanted = Math.round(100 * (OLD_BYTES / liveBytes - 1));
  const percent = Math.min(Math.max(wanted, LEAST_GROWTH_PERCENT), MOST_GROWTH_PERCENT);
  setFlagsFromString(`--heap-growing-percent=${percent}`);
}

function isFullCollection(entry: PerformanceEntry & { detail?: { kind: number } }): boolean {
  return entry.detail?.kind === constants.NODE_PERFORMANCE_GC_MAJOR;
}

/** Keeps garbage from piling up, and sets no limit on what is live. Gives a way to stop. */
export function keepHeapSmall(): () => void {
  let factor: number | undefined;
  function steerYoungGeneration(): void {
    // It doubles when it grows, and shrinks again when the process is idle.
    const wanted = youngBytes() < YOUNG_BYTES * 0.75 ? 2 : 1;
    if (wanted !== factor) setFlagsFromString(`--semi-space-growth-factor=${wanted}`);
    factor = wanted;
  }
  // V8 would guess from a burst of steps that their objects live long, and make later ones old from
  // the start. Once dead, those keep all that they point to alive until a full collection.
  setFlagsFromString("--no-allocation-site-pretenuring");
  steerYoungGeneration();
  steerOldGeneration();
  const collections = new PerformanceObserver((list) => {
    steerYoungGeneration();
    if (list.getEntries().some(isFullCollection)) steerOldGeneration();
  });
  collections.observe({ type: "gc" });
  return () => collections.disconnect();
}
