import type { ApprovalStatus, RunStatus } from "@tripmate/contracts";
import { sha256 } from "@tripmate/platform";
import { approversOf } from "./approval-terms.ts";
import type { TripEngine, TripRun, TripSnapshot } from "./meta.ts";

/** The names of the lists of runs. Users' text enters a name only as a hash. */
export const INDEX = {
  all: (tenant: string) => `${tenant}:all`,
  status: (tenant: string, status: RunStatus) => `${tenant}:status:${status}`,
  externalId: (tenant: string, id: string) => `${tenant}:external:${sha256(id)}`,
  approval: (tenant: string, status: ApprovalStatus) =>
    status === "pending" ? `${tenant}:status:awaiting_approval` : `${tenant}:approval:${status}`,
  /** These two list only pending approvals. */
  approver: (tenant: string, name: string) => `${tenant}:approver:${sha256(name.toLowerCase())}`,
  failedChecks: (tenant: string) => `${tenant}:failed-checks`,
  /** Across tenants, for operators. */
  failed: "failed",
};

export function indexesOf({ tenant, status, meta }: TripRun): string[] {
  const names = [INDEX.all(tenant), INDEX.status(tenant, status)];
  if (status === "failed") names.push(INDEX.failed);
  if (meta.externalId) names.push(INDEX.externalId(tenant, meta.externalId));
  const approval = meta.approvals.at(-1);
  if (approval) names.push(INDEX.approval(tenant, approval.status));
  if (approval?.status === "pending") {
    names.push(...approversOf(meta.options, approval).map((name) => INDEX.approver(tenant, name)));
    if (approval.failedChecks.length > 0) names.push(INDEX.failedChecks(tenant));
  }
  return names;
}

/** Bounds the work of one request whose filters match little of its index. */
const MAX_BATCHES = 10;

export interface Listing {
  index: string;
  matches: (run: TripRun) => boolean;
  limit: number;
  cursor?: string | undefined;
}

/** A page of the runs in an index that match, newest first. */
export async function listRuns({ runs }: TripEngine, { index, matches, limit, cursor }: Listing) {
  const found: TripSnapshot[] = [];
  let next = cursor ?? null;
  for (let batch = 0; batch < MAX_BATCHES && found.length < limit; batch += 1) {
    const wanted = limit - found.length;
    const ids = await runs.readIndex(index, wanted + 1, next ?? undefined);
    const snapshots = await Promise.all(ids.slice(0, wanted).map((id) => runs.read(id)));
    found.push(...snapshots.filter((one) => one !== null).filter(({ run }) => matches(run)));
    next = ids.length > wanted ? (ids[wanted - 1] ?? null) : null;
    if (next === null) break;
  }
  return { found, next };
}
