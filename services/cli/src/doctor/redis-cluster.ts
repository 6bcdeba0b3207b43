import { partitionsOf, type Store } from "@tripmate/platform";
import { z } from "zod";
import type { Finding } from "./finding.ts";

const name = "redis cluster";

const Node = z.tuple([z.string().nullable(), z.number()], z.unknown());
/** The first slot, the last, their master, and its replicas. */
const SlotRanges = z.array(z.tuple([z.number(), z.number(), Node], Node));

/** How the partitions lie over the masters, and whether each master has a replica to take over. */
export async function checkCluster(store: Store): Promise<Finding> {
  const { redis } = store;
  const ranges = SlotRanges.parse(await redis.cluster("SLOTS"));
  const slots = await Promise.all(partitionsOf(store).map((key) => redis.cluster("KEYSLOT", key)));

  const held = new Map<string, number>();
  const alone = new Set<string>();
  for (const [first, last, [host, port], ...replicas] of ranges) {
    const master = `${host}:${port}`;
    const inRange = slots.filter((slot) => first <= slot && slot <= last);
    held.set(master, (held.get(master) ?? 0) + inRange.length);
    if (replicas.length === 0) alone.add(master);
  }

  const counts = [...held.values()];
  const detail = `${held.size} masters hold ${counts.join(", ")} of the ${slots.length} partitions`;
  if (alone.size > 0) {
    return {
      name,
      status: "warning",
      detail: `${detail}; no replica can take over from ${[...alone].join(", ")}`,
      fix: "Give each master a replica.",
    };
  }
  if (Math.max(...counts) > Math.ceil(slots.length / held.size) + 1) {
    const fix = "Give the masters equal shares of the slots, in long ranges.";
    return { name, status: "warning", detail, fix };
  }
  return { name, status: "ok", detail };
}
