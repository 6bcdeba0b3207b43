import { NewerFormatError, type RunStore } from "./run-store.ts";

export interface Paging {
  limit: number;
  /** The last id that the page before looked at. */
  cursor?: string | undefined;
}

/** Bounds the work of one request whose filters match little of its index. */
const MOST_READ = 1000;
const FILTERED_BATCH = 100;

/** During an upgrade, one run that only a newer version can read must not break a whole list. */
export function skipIfNewer(error: unknown): null {
  if (error instanceof NewerFormatError) return null;
  throw error;
}

/** A page of an index of runs, last id first. `read` gives null for those to leave out. */
export function readRunPage<State, Meta, Item>(
  runs: RunStore<State, Meta>,
  index: string,
  paging: Paging,
  read: (id: string) => Promise<Item | null>,
) {
  return pageFrom((cursor, count) => runs.readIndex(index, cursor, count), paging, read);
}

/** The same for any source of ids, which gives the last `count` before a cursor. */
export async function pageFrom<Item>(
  readIds: (cursor: string | null, count: number) => Promise<string[]>,
  { limit, cursor }: Paging,
  read: (id: string) => Promise<Item | null>,
): Promise<{ found: Item[]; next: string | null }> {
  const found: Item[] = [];
  let next = cursor ?? null;
  for (let seen = 0, size = limit; seen < MOST_READ; seen += size, size = FILTERED_BATCH) {
    const ids = await readIds(next, size + 1);
    const items = await Promise.all(ids.slice(0, size).map((id) => read(id).catch(skipIfNewer)));
    for (const [at, item] of items.entries()) {
      if (item !== null) found.push(item);
      next = at + 1 < ids.length ? (ids[at] ?? null) : null;
      if (found.length === limit) return { found, next };
    }
    if (ids.length <= size) return { found, next: null };
  }
  return { found, next };
}
