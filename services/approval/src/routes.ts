import { APPROVAL_ROUTES } from "@tripmate/contracts";
import { notFound, type Api, type Call } from "@tripmate/http";
import {
  approversOf,
  INDEX,
  listRuns,
  parseApprovalId,
  readDecision,
  viewApproval,
  viewApprovalDetail,
  withHashes,
  type LinkSigner,
  type Listing,
  type TripEngine,
} from "@tripmate/workflow";
import { openApprovalFor, signDecision, viewerFor } from "./access.ts";
import { decide, expireIfLate } from "./decide.ts";
import { reassign } from "./reassign.ts";
import { closedRefusalOf, refusalOf } from "./refusal.ts";
import { reportClosing } from "./report.ts";

type Filters = Call<typeof APPROVAL_ROUTES.listApprovals>["query"];

/** Reads the narrowest index that the filters allow, and applies the rest to what it finds. */
function inboxOf(
  tenant: string,
  { status, approver, checks, external_id, ...paging }: Filters,
): Listing {
  let index = INDEX.approval(tenant, status);
  if (status === "pending" && checks === "failed") index = INDEX.failedChecks(tenant);
  if (status === "pending" && approver) index = INDEX.approver(tenant, approver);
  if (external_id) index = INDEX.externalId(tenant, external_id);
  return {
    ...paging,
    index,
    matches({ meta }) {
      const approval = meta.approvals.at(-1);
      if (approval?.status !== status) return false;
      const outcome = approval.failedChecks.length > 0 ? "failed" : "passed";
      if (checks && checks !== outcome) return false;
      const names = approversOf(meta.options, approval).map((name) => name.toLowerCase());
      return !approver || names.includes(approver.toLowerCase());
    },
  };
}

export function addApprovalRoutes(
  api: Api,
  parts: { engine: TripEngine; signer: LinkSigner },
): void {
  const { engine, signer } = parts;

  api.route(APPROVAL_ROUTES.listApprovals, async ({ caller, query }) => {
    const { found, next } = await listRuns(engine, inboxOf(caller.tenant, query));
    const viewer = viewerFor(signer, caller);
    const data = found.flatMap(({ run }) =>
      run.meta.approvals.slice(-1).map((approval) => viewApproval(run, approval, viewer)),
    );
    return { data, next_cursor: next };
  });

  api.route(APPROVAL_ROUTES.getApproval, async ({ caller, params }) => {
    const { snapshot, approval, viewer } = await openApprovalFor(parts, caller, params.id);
    return viewApprovalDetail(snapshot, approval, viewer);
  });

  api.route(APPROVAL_ROUTES.resume, async ({ caller, params, body }) => {
    const { action, feedback } = body;
    const access = await openApprovalFor(parts, caller, params.id);
    const { revision } = access.approval;
    const updated = await engine.update(access.snapshot, (snapshot, context) => {
      // Signed against each reading of the run, since it may have been reassigned meanwhile.
      const { tenant, meta } = snapshot.run;
      const approval = meta.approvals[revision - 1] ?? access.approval;
      const signed = signDecision({ meta, approval, holder: access.holder }, body);
      return decide(snapshot, revision, withHashes(signer, tenant, signed), context);
    });
    await reportClosing(engine.log, updated, revision);
    const run = updated?.snapshot.run;
    const record = run?.meta.approvals[revision - 1];
    if (!run || !record) throw notFound("approval");

    // Whether this call won or repeats the one that did, the answer is the same.
    const approval = viewApproval(run, record, access.viewer);
    const won = approval.decision;
    const isByPerson = won?.via !== "timeout" && won?.via !== "policy";
    if (isByPerson && won?.action === action && won.feedback === feedback) return approval;
    throw refusalOf(action, approval, run.meta);
  });

  api.route(APPROVAL_ROUTES.reassign, async ({ caller, params, body: { approvers } }) => {
    const { snapshot, approval, viewer } = await openApprovalFor(parts, caller, params.id);
    const { revision } = approval;
    const request = { approvers, actor: caller.name, keyId: caller.id };
    const updated = await engine.update(
      snapshot,
      (latest, context) =>
        reassign(latest, revision, request, context) ?? expireIfLate(latest, revision, context),
    );
    const run = updated?.snapshot.run;
    const record = run?.meta.approvals[revision - 1];
    if (!run || !record) throw notFound("approval");
    const view = viewApproval(run, record, viewer);
    if (record.status === "pending") return view;
    await reportClosing(engine.log, updated, revision);
    throw closedRefusalOf(view, run.meta);
  });

  api.route(APPROVAL_ROUTES.getDecisionRecord, async ({ caller, params: { id } }) => {
    const record = parseApprovalId(id) && (await readDecision(engine, id));
    if (record?.tenant !== caller.tenant) throw notFound("decision");
    return record;
  });
}
