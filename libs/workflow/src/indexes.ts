import type { ApprovalStatus, RunStatus } from "@tripmate/contracts";
import { queueOf } from "@tripmate/engine";
import { sha256 } from "@tripmate/platform";
import { approversOf } from "./approval-terms.ts";
import { tripGraph } from "./graph.ts";
import { parseMailbox } from "./mailbox.ts";
import type { ApprovalRecord, TripMeta, TripRun } from "./meta.ts";

/** The names of the lists of runs. Users' text enters a name only as a hash. */
export const INDEX = {
  all: (tenant: string) => `${tenant}:all`,
  status: (tenant: string, status: RunStatus) => `${tenant}:status:${status}`,
  externalId: (tenant: string, id: string) => `${tenant}:external:${sha256(id)}`,
  requester: (tenant: string, id: string) => `${tenant}:requester:${sha256(id)}`,
  approval: (tenant: string, status: ApprovalStatus) =>
    status === "pending" ? `${tenant}:status:awaiting_approval` : `${tenant}:approval:${status}`,
  /** These two list only pending approvals. */
  approver: (tenant: string, name: string) => `${tenant}:approver:${sha256(name.toLowerCase())}`,
  failedChecks: (tenant: string) => `${tenant}:failed-checks`,
  /** Across tenants, for operators. No tenant's name begins with a star. */
  failedAt: (queue: string) => `*:failed:${queue}`,
};

const LIVE_INDEX = /^[^:]+:(status:(queued|running|awaiting_)|approver:|failed-checks)/;

/** False for the lists that a run leaves when it ends. */
export const holdsEndedRuns = (index: string) => !LIVE_INDEX.test(index);

/** What an approval is found by: its approvers as written and their addresses, in lower case. */
export function inboxNamesOf({ options }: TripMeta, approval: ApprovalRecord): string[] {
  return approversOf(options, approval)
    .flatMap((name) => [name, parseMailbox(name)?.address ?? name])
    .map((name) => name.toLowerCase());
}

export function indexesOf({ tenant, status, node, meta }: TripRun): string[] {
  const names = [INDEX.all(tenant), INDEX.status(tenant, status)];
  if (status === "failed") names.push(INDEX.failedAt(queueOf(tripGraph, node)));
  if (meta.externalId) names.push(INDEX.externalId(tenant, meta.externalId));
  if (meta.requester) names.push(INDEX.requester(tenant, meta.requester.id));
  const approval = meta.approvals.at(-1);
  if (approval) names.push(INDEX.approval(tenant, approval.status));
  if (approval?.status === "pending") {
    names.push(...inboxNamesOf(meta, approval).map((name) => INDEX.approver(tenant, name)));
    if (approval.failedChecks.length > 0) names.push(INDEX.failedChecks(tenant));
  }
  return names;
}
