// The terms by which a run is found. The scan of Redis and the archive's index both use these.
import type { ApprovalStatus, RunSearch } from "@tripmate/contracts";
import { indexesOf } from "../indexes.ts";
import type { TripSnapshot } from "../meta.ts";
import { readableStateOf } from "../readable-state.ts";
import { fold, wordsIn, wordsWanted } from "./words.ts";

/** No word has a space in it, so none can pass for one of these. */
export const TERM = {
  list: (index: string) => `list ${index}`,
  anyApproval: (status: ApprovalStatus) => `approval ${status}`,
  metadata: (pair: string) =>
    `metadata ${fold(pair)
      .replace(/\s*:\s*/g, ":")
      .trim()}`,
};

interface Leaf {
  path: string;
  value: string;
}

/** Every plain value in some JSON. A list's items share its path. */
function leavesOf(json: unknown, path: string[] = []): Leaf[] {
  if (Array.isArray(json)) return json.flatMap((item) => leavesOf(item, path));
  if (typeof json === "string" || typeof json === "number" || typeof json === "boolean") {
    return [{ path: path.join("."), value: String(json) }];
  }
  return Object.entries(json ?? {}).flatMap(([key, value]) => leavesOf(value, [...path, key]));
}

export function termsOf(snapshot: TripSnapshot): Set<string> {
  const { run } = snapshot;
  const { requester, externalId, metadata, approvals } = run.meta;
  const { request, plan, brief } = readableStateOf(snapshot).state;
  const searched = [
    request.query,
    request.trip,
    plan?.title,
    plan?.route.map(({ name }) => name),
    brief?.stops.map(({ place, destination }) => [place.name, place.country_name, destination]),
    [requester?.id, requester?.name, requester?.email],
    externalId,
    metadata,
  ];
  return new Set([
    ...leavesOf(searched).flatMap(({ value }) => wordsIn(value)),
    ...leavesOf(metadata).map(({ path, value }) => TERM.metadata(`${path}:${value}`)),
    ...approvals.map(({ status }) => TERM.anyApproval(status)),
    ...indexesOf(run).map(TERM.list),
  ]);
}

export function termsWanted({ q = "", metadata = [] }: RunSearch): string[] {
  return [...wordsWanted(q), ...[metadata].flat().map(TERM.metadata)];
}
