import { tryLater, type Caller } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import { createShortageLog, readRoom, type Room } from "./memory-room.ts";
import { GROWTH_BYTES, readHeldBytes } from "./tenant-memory.ts";

const ROOM_FRESH_MS = 250;
/** Measuring a tenant takes a few hundred commands. */
const HOLDING_FRESH_MS = 2000;
/** So that a full Redis is logged even if nobody asks for new work. */
const WATCH_MS = 5000;
const RETRY_SECONDS = 30;

/** A burst shares one reading, so each request counts those that were admitted since. */
interface Reading<Value> {
  value: Promise<Value>;
  admittedBytes: number;
}

/** Refuses work of `bytes`, by default a run's, unless Redis and the tenant's share have room. */
type HeadroomCheck = (caller: Caller, bytes?: number) => Promise<void>;

/** Gives a function that reads, unless it has begun to for that name in the last `freshMs`. */
function keptFresh<Value>(freshMs: number, read: (name: string) => Promise<Value>) {
  const readings = new Map<string, Reading<Value>>();
  return (name = ""): Reading<Value> => {
    const kept = readings.get(name);
    if (kept) return kept;
    const reading = { value: read(name), admittedBytes: 0 };
    readings.set(name, reading);
    setTimeout(() => readings.delete(name), freshMs).unref();
    return reading;
  };
}

/** For `host.shared`: gives a check that refuses new work which Redis may have no room to finish. */
export function openHeadroomCheck(host: Host): HeadroomCheck {
  const logShortage = createShortageLog(host.log);
  const currentRoom = keptFresh(ROOM_FRESH_MS, async (): Promise<Room> => {
    const room = await readRoom(host);
    logShortage(room);
    return room;
  });
  const holdingOf = keptFresh(HOLDING_FRESH_MS, (tenant) => readHeldBytes(host, tenant));
  const warnedOf = new WeakSet<Reading<number>>();
  // The store itself reports an outage.
  const watch = setInterval(() => void currentRoom().value.catch(() => undefined), WATCH_MS);
  host.onClose(() => clearInterval(watch));

  return async ({ tenant, limits }, bytes = GROWTH_BYTES.undrafted) => {
    const room = currentRoom();
    const { spareBytes, wholeBytes } = await room.value;
    if (spareBytes === Infinity) return;
    const share = limits.memory_percent / 100;
    const spareAfter = () => spareBytes - room.admittedBytes - bytes;

    // While this much is spare, a tenant is within its share even if all that is used is its own.
    const isRoomy = spareAfter() >= (1 - share) * wholeBytes;
    const holding = isRoomy || spareAfter() < 0 ? null : holdingOf(tenant);
    const measured = (await holding?.value) ?? 0;
    if (spareAfter() < 0) {
      logShortage({ ...(await room.value), spareBytes: 0 });
      const detail = "Redis is near its memory limit, so new work is refused.";
      throw tryLater(503, "store_full", detail, RETRY_SECONDS);
    }
    if (holding) {
      const held = measured + holding.admittedBytes + bytes;
      if (held > share * (held + spareAfter())) {
        if (!warnedOf.has(holding)) host.log.warn({ tenant }, "a tenant has its share of Redis");
        warnedOf.add(holding);
        const detail = "The tenant has its share of Redis's memory. Delete runs or threads.";
        throw tryLater(503, "store_full", detail, RETRY_SECONDS);
      }
      holding.admittedBytes += bytes;
    }
    room.admittedBytes += bytes;
  };
}
