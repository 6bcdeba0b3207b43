import { ArchivingRunStore } from "@tripmate/archive";
import type { RunSearch } from "@tripmate/contracts";
import { pageFrom, type Paging } from "@tripmate/engine";
import { holdsEndedRuns, INDEX, indexesOf } from "../indexes.ts";
import type { TripEngine, TripRun, TripSnapshot } from "../meta.ts";
import { spanOf } from "./period.ts";
import { TERM, termsOf, termsWanted } from "./terms.ts";

export interface Listing extends Paging, RunSearch {
  tenant: string;
  index: string;
  /** Terms that every matching run has, which spare the archive from offering others. */
  hints?: string[];
  matches: (run: TripRun) => boolean;
}

/** A requester's own list is the shorter one, unless it would bring in the archive needlessly. */
function indexToRead({ tenant, index, requester }: Listing): string {
  return requester && holdsEndedRuns(index) ? INDEX.requester(tenant, requester) : index;
}

/** Gives a way to read the ids of the runs that may match, last first. */
function candidatesOf({ runs }: TripEngine, listing: Listing, wanted: string[]) {
  const { tenant, hints = [] } = listing;
  const index = indexToRead(listing);
  const lists = [...new Set([index, listing.index])].filter((name) => name !== INDEX.all(tenant));
  const isOneList = wanted.length + hints.length === 0 && lists.length <= 1;
  const terms = [...wanted, ...hints, ...lists.map(TERM.list)];
  return (cursor: string, count: number) =>
    runs instanceof ArchivingRunStore && !isOneList
      ? runs.searchIndex(index, { tenant, terms }, cursor, count)
      : runs.readIndex(index, cursor, count);
}

/** A page of the runs that match, newest first. Each is checked here, whichever store offered it. */
export function listRuns(engine: TripEngine, listing: Listing) {
  const { requester } = listing;
  const span = spanOf(listing);
  const wanted = termsWanted(listing);
  const readCandidates = candidatesOf(engine, listing, wanted);

  async function readIds(cursor: string | null, count: number): Promise<string[]> {
    const ids = await readCandidates(
      cursor && cursor < span.idAbove ? cursor : span.idAbove,
      count,
    );
    return ids.filter((id) => id >= span.idBelow);
  }

  function isMatch(snapshot: TripSnapshot): boolean {
    const { run } = snapshot;
    // Only one of these two lists was read.
    if (requester && run.meta.requester?.id !== requester) return false;
    if (requester && !indexesOf(run).includes(listing.index)) return false;
    if (!span.holds(run) || !listing.matches(run)) return false;
    if (wanted.length === 0) return true;
    const terms = termsOf(snapshot);
    return [...wanted, TERM.list(listing.index)].every((term) => terms.has(term));
  }

  return pageFrom(readIds, listing, async (id) => {
    const snapshot = await engine.runs.read(id);
    return snapshot && isMatch(snapshot) ? snapshot : null;
  });
}
