import {
  ResumeRequest,
  ROUTES,
  type Action,
  type Approval,
  type AuditEntry,
} from "@tripmate/contracts";
import type { Session } from "../fleet/client.ts";
import { renderForTerminal, screenOf } from "../terminal/plan.ts";
import { printFields, printJson, printPage, printRows, shorten } from "../terminal/result.ts";
import { parseOptions, type JsonOption, type ListOptions } from "./options.ts";

export interface InboxOptions extends ListOptions {
  readonly approver?: string;
  readonly checks?: string;
}

export interface DecideOptions extends JsonOption {
  readonly feedback?: string;
  readonly actor?: string;
}

/** Links are left to --json, so that a shared screen does not hand out the decision. */
function printApproval(approval: Approval): void {
  const { decision, status } = approval;
  const isOpen = status === "pending";
  printFields({
    Approval: approval.id,
    Run: approval.run_id,
    Status: decision ? `${status} by ${decision.actor} at ${decision.at}` : status,
    Summary: approval.summary,
    Notice: approval.notice,
    Approvers: approval.approvers.join(", "),
    Actions: isOpen ? approval.allowed_actions.join(", ") : null,
    Expires: isOpen ? approval.expires_at : null,
  });
}

function auditRow({ at, revision, type, action, actor, feedback }: AuditEntry): string[] {
  return [at, `revision ${revision}`, action ?? type, actor ?? "", feedback ?? ""];
}

export async function list({ client }: Session, options: InboxOptions) {
  const filters = { ...options, external_id: options.externalId };
  const query = parseOptions(ROUTES.listApprovals.query, filters);
  printPage(await client.call("listApprovals", { query }), options, {
    APPROVAL: (approval) => approval.id,
    STATUS: (approval) => approval.status,
    CHECKS: ({ failed_checks: { length } }) => (length > 0 ? `${length} failed` : "passed"),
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
