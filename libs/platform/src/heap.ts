// V8 sizes its heap by the machine's memory, so a busy process with 50 MB of live objects would hold
// over 400 MB. Its size options work only on the command line, which we do not always write. These
// two are read at every collection, so they can be set from inside.
import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** Both halves of the young generation. Node 24 would let it reach 128 MB. */
const YOUNG_BYTES = 32 * 2 ** 20;
/** How far the old generation may outgrow its live objects between collections. V8's own is 300. */
const OLD_GROWTH_PERCENT = 50;

function youngBytes(): number {
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space");
  return young?.space_size ?? 0;
}

/** Keeps garbage from piling up, and sets no limit on what is live. Gives a way to stop. */
export function keepHeapSmall(): () => void {
  setFlagsFromString(`--heap-growing-percent=${OLD_GROWTH_PERCENT}`);
  let factor: number | undefined;
  function steerYoungGeneration(): void {
    // It doubles when it grows, and shrinks again when the process is idle.
    const wanted = youngBytes() < YOUNG_BYTES * 0.75 ? 2 : 1;
    if (wanted !== factor) setFlagsFromString(`--semi-space-growth-factor=${wanted}`);
    factor = wanted;
  }
  steerYoungGeneration();
  const collections = new PerformanceObserver(steerYoungGeneration);
  collections.observe({ type: "gc" });
  return () => collections.disconnect();
}
