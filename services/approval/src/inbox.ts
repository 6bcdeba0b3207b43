import { APPROVAL_ROUTES } from "@tripmate/contracts";
import type { Api, Call } from "@tripmate/http";
import { sendCsv } from "@tripmate/http/csv";
import {
  APPROVAL_COLUMNS,
  approvalCells,
  inboxNamesOf,
  INDEX,
  listRuns,
  TERM,
  viewInboxEntry,
  type LinkSigner,
  type TripEngine,
  type TripRun,
} from "@tripmate/workflow";
import { viewerFor } from "./access.ts";

type Filters = Call<typeof APPROVAL_ROUTES.listApprovals>["query"];

/** Only a run's latest approval can be pending. */
const looksBack = ({ scope, status }: Filters) => scope === "any" && status !== "pending";

/** The narrowest index that the filters allow. */
function indexFor(tenant: string, filters: Filters): string {
  const { status, approver, checks, external_id } = filters;
  if (external_id) return INDEX.externalId(tenant, external_id);
  if (status === "pending" && approver) return INDEX.approver(tenant, approver);
  if (status === "pending" && checks === "failed") return INDEX.failedChecks(tenant);
  return looksBack(filters) ? INDEX.all(tenant) : INDEX.approval(tenant, status);
}

/** The approval by which a run is in the list, if it is. */
function listedApproval({ meta }: TripRun, filters: Filters) {
  const { status, approver, checks } = filters;
  return (looksBack(filters) ? meta.approvals : meta.approvals.slice(-1)).findLast((approval) => {
    const outcome = approval.failedChecks.length > 0 ? "failed" : "passed";
    if (approval.status !== status || (checks && checks !== outcome)) return false;
    return !approver || inboxNamesOf(meta, approval).includes(approver.toLowerCase());
  });
}

async function readInbox(engine: TripEngine, tenant: string, filters: Filters) {
  const { found, next } = await listRuns(engine, {
    ...filters,
    tenant,
    index: indexFor(tenant, filters),
    hints: looksBack(filters) ? [TERM.anyApproval(filters.status)] : [],
    matches: (run) => listedApproval(run, filters) !== undefined,
  });
  const entries = found.flatMap((snapshot) => {
    const approval = listedApproval(snapshot.run, filters);
    return approval ? [{ snapshot, approval }] : [];
  });
  return { found: entries, next };
}

export function addInboxRoute(api: Api, engine: TripEngine, signer: LinkSigner): void {
  api.route(APPROVAL_ROUTES.listApprovals, async ({ caller, query, response }) => {
    if (query.format === "csv") {
      await sendCsv(response, {
        name: "approvals",
        columns: APPROVAL_COLUMNS,
        readPage: (paging) => readInbox(engine, caller.tenant, { ...query, ...paging }),
        cellsOf: ({ snapshot, approval }) => approvalCells(snapshot, approval),
      });
      return undefined;
    }
    const { found, next } = await readInbox(engine, caller.tenant, query);
    const credentials = { caller, link: null, requiresSignIn: caller.requiresSignIn };
    const viewer = { ...viewerFor(signer, caller), credentials };
    const data = found.map(({ snapshot, approval }) => viewInboxEntry(snapshot, approval, viewer));
    return { data, next_cursor: next };
  });
}
