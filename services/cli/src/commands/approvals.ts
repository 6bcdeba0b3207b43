import {
  ReassignRequest,
  ResumeRequest,
  ROUTES,
  type Action,
  type Approval,
  type AuditEntry,
} from "@tripmate/contracts";
import { sizeOf } from "@tripmate/travel/render/size";
import type { Session } from "../fleet/client.ts";
import { printableActor } from "../terminal/actor.ts";
import { renderForTerminal, screenOf } from "../terminal/plan.ts";
import {
  printFields,
  printFile,
  printJson,
  printPage,
  printRows,
  shorten,
} from "../terminal/result.ts";
import { filtersIn, parseOptions, type JsonOption, type ListOptions } from "./options.ts";

export interface InboxOptions extends ListOptions {
  readonly approver?: string;
  readonly checks?: string;
  readonly scope?: string;
}

export interface DecideOptions extends JsonOption {
  readonly feedback?: string;
  readonly actor?: string;
}

/** Links are left to --json, so that a shared screen does not hand out the decision. */
function printApproval(approval: Approval): void {
  const { decision, permission, status, stage, stages } = approval;
  const isOpen = status === "pending";
  printFields({
    Approval: approval.id,
    Run: approval.run_id,
    Status: decision ? `${status} by ${printableActor(decision)} at ${decision.at}` : status,
    Requester: approval.requester?.name ?? approval.requester?.id ?? null,
    Stage: stage && `${stage} (${stages.indexOf(stage) + 1} of ${stages.length})`,
    Summary: approval.summary,
    Notice: approval.notice,
    Approvers: approval.approvers.join(", "),
    Actions: isOpen ? (permission?.actions ?? approval.allowed_actions).join(", ") : null,
    Restriction: permission?.refusal?.detail,
    Expires: isOpen ? approval.expires_at : null,
  });
}

function auditRow(entry: AuditEntry): string[] {
  const { at, revision, stage, type, action, feedback, approvers } = entry;
  const { actor, via, name_source = null } = entry;
  const by = actor && via ? printableActor({ actor, via, name_source }) : "";
  const approval = stage ? `revision ${revision} (${stage})` : `revision ${revision}`;
  const words = approvers ? `to ${approvers.join(", ")}` : feedback;
  return [at, approval, action ?? type, by, words ?? ""];
}

export async function list({ client }: Session, options: InboxOptions) {
  const query = parseOptions(ROUTES.listApprovals.query, filtersIn(options));
  if (query.format === "csv") return printFile(await client.fetch("listApprovals", { query }));
  printPage(await client.call("listApprovals", { query }), options, {
    APPROVAL: (approval) => approval.id,
    STATUS: (approval) => approval.status,
    CHECKS: ({ failed_checks: { length } }) => (length > 0 ? `${length} failed` : "passed"),
    REQUESTER: ({ requester }) => shorten(requester?.id ?? "", 30),
    DELIVERED: ({ delivered }) => (delivered ? sizeOf(delivered) : ""),
    SUMMARY: (approval) => shorten(approval.summary),
  });
}

export async function show({ client }: Session, id: string, { json }: JsonOption) {
  const approval = await client.call("getApproval", { params: { id } });
  if (json) {
    printJson(approval);
    return;
  }
  const { draft, audit } = approval;
  if (draft) console.log(`${renderForTerminal(draft, screenOf(process.stdout))}\n`);
  printApproval(approval);
  console.log();
  printRows(audit.map(auditRow));
}

export async function decide(session: Session, id: string, action: Action, options: DecideOptions) {
  const { feedback, actor } = options;
  const decision = parseOptions(ResumeRequest, { action, feedback, actor });
  const approval = await session.client.decide(id, decision);
  if (options.json) printJson(approval);
  else printApproval(approval);
  await session.letWork(approval.run_id);
}

export async function reassign(
  { client }: Session,
  id: string,
  approvers: string[],
  { json }: JsonOption,
) {
  const body = parseOptions(ReassignRequest, { approvers });
  const approval = await client.call("reassign", { params: { id }, body });
  if (json) printJson(approval);
  else printApproval(approval);
}
