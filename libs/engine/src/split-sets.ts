// Reads a sorted set whose members are spread over the partitions as if it were one.
import type { SplitKey, Store } from "@tripmate/platform";

export async function countMembers({ redis }: Store, key: SplitKey): Promise<number> {
  const counts = await Promise.all(key.parts().map((part) => redis.zcard(part)));
  return counts.reduce((sum, count) => sum + count);
}

export interface Scored {
  id: string;
  score: number;
}

/** From a reply to a range WITHSCORES. */
export function scoredFrom(reply: string[]): Scored[] {
  return reply.flatMap((id, at) => (at % 2 === 0 ? [{ id, score: Number(reply[at + 1]) }] : []));
}

/** The `count` members with the lowest scores, lowest first. */
export async function readLowest({ redis }: Store, key: SplitKey, count: number) {
  const replies = await Promise.all(
    key.parts().map((part) => redis.zrange(part, "0", String(count - 1), "WITHSCORES")),
  );
  const members = replies.flatMap(scoredFrom);
  return members.sort((a, b) => a.score - b.score).slice(0, count);
}

/** Of a set that is ordered by id: the last `count` ids before `cursor`, or of all, last first. */
export async function readLastIds(
  { redis }: Store,
  key: SplitKey,
  cursor: string | null,
  count: number,
): Promise<string[]> {
  const from = cursor ? `(${cursor}` : "+";
  const replies = await Promise.all(
    key.parts().map((part) => redis.zrevrangebylex(part, from, "-", "LIMIT", 0, count)),
  );
  return replies.flat().sort().reverse().slice(0, count);
}

/** Merges two such answers. */
export const lastOfBoth = (some: string[], others: string[], count: number) =>
  [...new Set([...some, ...others])].sort().reverse().slice(0, count);
