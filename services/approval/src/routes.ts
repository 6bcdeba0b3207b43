import { isDeepStrictEqual } from "node:util";
import { APPROVAL_ROUTES } from "@tripmate/contracts";
import { notFound, type Api } from "@tripmate/http";
import {
  isByPerson,
  parseApprovalId,
  readDecision,
  signatureOfCaller,
  viewApproval,
  viewApprovalDetail,
  withHashes,
  type LinkSigner,
  type TripEngine,
} from "@tripmate/workflow";
import { openApprovalFor, signDecision } from "./access.ts";
import { decide, expireIfLate } from "./decide.ts";
import { checkEdits } from "./edits.ts";
import { reassign } from "./reassign.ts";
import { closedRefusalOf, refusalOf } from "./refusal.ts";
import { reportClosing } from "./report.ts";

export function addApprovalRoutes(
  api: Api,
  parts: { engine: TripEngine; signer: LinkSigner },
): void {
  const { engine, signer } = parts;

  api.route(APPROVAL_ROUTES.getApproval, async ({ caller, params }) => {
    const { snapshot, approval, viewer } = await openApprovalFor(parts, caller, params.id);
    return viewApprovalDetail(snapshot, approval, viewer);
  });

  api.route(APPROVAL_ROUTES.resume, async ({ caller, params, body, response }) => {
    const { action, feedback, edits, preview_hash } = body;
    const access = await openApprovalFor(parts, caller, params.id);
    const { revision } = access.approval;
    const { requiresSignIn } = access.credentials;
    const updated = await engine.update(access.snapshot, (snapshot, context) => {
      // Signed against each reading of the run, since it may have been reassigned meanwhile.
      const { tenant, meta } = snapshot.run;
      const approval = meta.approvals[revision - 1] ?? access.approval;
      const signed = signDecision({ ...access, snapshot, approval }, body);
      const isEditing = edits && approval.status === "pending";
      const edited = isEditing ? { ...checkEdits(edits, snapshot), preview_hash } : {};
      const verdict = withHashes(signer, tenant, { ...signed, ...edited });
      return decide(snapshot, revision, verdict, { ...context, requiresSignIn });
    });
    await reportClosing(engine.log, updated, revision);
    const run = updated?.snapshot.run;
    const record = run?.meta.approvals[revision - 1];
    if (!run || !record) throw notFound("approval");

    // Whether this call won or repeats the one that did, the answer is the same.
    const approval = viewApproval(run, record, access.viewer);
    const won = approval.decision;
    const saysTheSame = won?.feedback === feedback && isDeepStrictEqual(won.edits, edits);
    const isWinning = saysTheSame && won.action === action && isByPerson(won);
    if (!isWinning) throw refusalOf(action, approval, run.meta);
    if (!updated.changed) response.setHeader("idempotent-replayed", "true");
    return approval;
  });

  api.route(APPROVAL_ROUTES.reassign, async ({ caller, params, body: { approvers } }) => {
    const { snapshot, approval, viewer } = await openApprovalFor(parts, caller, params.id);
    const { revision } = approval;
    const request = { approvers, ...signatureOfCaller(caller) };
    const updated = await engine.update(
      snapshot,
      (latest, context) =>
        expireIfLate(latest, revision, { ...context, requiresSignIn: caller.requiresSignIn }) ??
        reassign(latest, revision, request, context),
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
