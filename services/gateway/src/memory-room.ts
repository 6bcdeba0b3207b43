// How much of Redis's memory is left for new work.
import { countMembers } from "@tripmate/engine";
import { MOST_USED, readFullestMaster, type Host, type Logger } from "@tripmate/platform";
import { openTripEngine, readOutsideAgents, tripGraph } from "@tripmate/workflow";
import { GROWTH_BYTES } from "./tenant-memory.ts";

/** Connections' buffers swell while runs move, by more than a small Redis keeps spare. */
const BUFFER_BYTES = 2 * 1024 * 1024;

export interface Room {
  /** The fullest master's memory in use, and its `maxmemory` or Infinity. */
  usedBytes: number;
  maxBytes: number;
  /** What work could take of all masters if they were empty. */
  wholeBytes: number;
  /** What new work may take, after the room that is kept for accepted runs to finish. */
  spareBytes: number;
}

export async function readRoom(host: Host): Promise<Room> {
  const { store } = host;
  const { keys } = host.shared(openTripEngine).runs;
  const { usedBytes, maxBytes, masters } = await readFullestMaster(store);
  if (!maxBytes) {
    return { usedBytes, maxBytes: Infinity, wholeBytes: Infinity, spareBytes: Infinity };
  }
  const outside = (await readOutsideAgents(store)).map(({ name }) => name);
  const growths = [...Object.keys(tripGraph.nodes), ...outside].map(async (node) => {
    const waiting = await countMembers(store, keys.waiting(node));
    return waiting * GROWTH_BYTES[node === "human_approval" ? "drafted" : "undrafted"];
  });
  const promised = (await Promise.all(growths)).reduce((sum, bytes) => sum + bytes);
  const wholeBytes = (maxBytes * MOST_USED - BUFFER_BYTES) * masters;
  // Runs spread evenly, so the fullest master is the first to run out.
  const spareBytes = wholeBytes - usedBytes * masters - promised;
  return { usedBytes, maxBytes, wholeBytes, spareBytes };
}

const REMEDY = "raise maxmemory, or delete ended runs";
const REPEAT_MS = 60_000;

function warningFor({ usedBytes, maxBytes, spareBytes }: Room): string | null {
  if (usedBytes >= maxBytes) return `Redis is full, so steps wait and writes fail: ${REMEDY}`;
  if (spareBytes >= GROWTH_BYTES.undrafted) return null;
  return `Redis is nearly full, so new work is refused: ${REMEDY}`;
}

/** Gives a function that logs each shortage once a minute while it lasts, and then its end. */
export function createShortageLog(log: Logger): (room: Room) => void {
  const warnedAt = new Map<string, number>();
  let isEndOwed = false;
  return (room) => {
    const warning = warningFor(room);
    if (!warning) {
      if (isEndOwed) log.info("Redis has room for new work again");
      isEndOwed = false;
    } else if (Date.now() - (warnedAt.get(warning) ?? 0) >= REPEAT_MS) {
      warnedAt.set(warning, Date.now());
      isEndOwed = true;
      log.warn({ used_bytes: room.usedBytes, max_bytes: room.maxBytes }, warning);
    }
  };
}
