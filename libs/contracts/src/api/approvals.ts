import { z } from "zod";
import { AgentLabel, AgentName } from "../agents.ts";
import { Money } from "../basics.ts";
import { Action, Decision } from "../decision.ts";
import { Editing } from "../edits.ts";
import { Plan } from "../plan.ts";
import { ApproverName, ReassignRequest, ResumeRequest } from "./approval-input.ts";
import { Attribution, DecidedVia } from "./attribution.ts";
import { Preview, PreviewRequest } from "./previews.ts";
import { Requester } from "./requester.ts";
import { MAY, pageOf, Timestamp, type Route } from "./route.ts";
import { RunStatus } from "./run-status.ts";
import { ListQuery } from "./search.ts";

export const ApprovalStatus = z.enum([
  "pending",
  "approved",
  "amended",
  "revised",
  "rejected",
  "expired",
  "cancelled",
]);
export type ApprovalStatus = z.infer<typeof ApprovalStatus>;

export const AttributedDecision = Decision.extend(Attribution.shape);

/** What the caller may do with a waiting approval. */
export const Permission = z.object({
  actions: z.array(Action).describe("Those of `allowed_actions` that would be accepted"),
  refusal: z
    .object({ code: z.enum(["forbidden", "own_request", "sign_in_required"]), detail: z.string() })
    .nullable()
    .describe("The 403 that the others would get"),
  recorded_as: z.string().nullable().describe("Null on a shared link, where a name may be typed"),
});
export type Permission = z.infer<typeof Permission>;

export const AuditEntry = z.object({
  type: z.enum([
    "requested",
    "reminded",
    "escalated",
    "reassigned",
    "decided",
    "expired",
    "cancelled",
  ]),
  at: Timestamp,
  revision: z.int(),
  draft_number: z.int(),
  draft_hash: z.string(),
  stage: z.string().optional(),
  approvers: z.array(z.string()).optional().describe("Whom it was reassigned to"),
  action: Action.optional(),
  ...Attribution.partial().shape,
  key_id: z.string().nullable().optional(),
  feedback: z.string().nullable().optional(),
  ...Editing.shape,
});
export type AuditEntry = z.infer<typeof AuditEntry>;

export const Links = z.object({ resume_url: z.string(), review_url: z.string() });
export type Links = z.infer<typeof Links>;

export const Approval = z
  .object({
    id: z.string(),
    run_id: z.string(),
    external_id: z.string().nullable(),
    requester: Requester.nullable(),
    revision: z.int().describe("Counts the run's approvals. Each stage of a draft is one"),
    draft_number: z.int().describe("Counts the run's drafts"),
    stage: z.string().nullable().describe("The policy's stage that decides here"),
    stages: z.array(z.string()).describe("All the stages that this draft needs, in order"),
    status: ApprovalStatus,
    total: Money.nullable(),
    question: z.string(),
    summary: z.string().describe("One paragraph, fit for a chat message"),
    notice: z.string().nullable().describe("Why feedback brought the draft back"),
    failed_checks: z.array(z.string()),
    needs_reason: z.boolean().describe("The draft breaches the policy, so `approve` needs one"),
    draft_hash: z.string().describe("SHA-256 of the draft's JSON with sorted keys"),
    allowed_actions: z.array(Action),
    approvers: z.array(z.string()).describe("Who may decide now. Empty if the run names nobody"),
    resume_url: z.string().nullable(),
    review_url: z.string().nullable(),
    personal_links: z.array(Links.extend({ approver: z.string() })).describe("For admins only"),
    created_at: Timestamp,
    expires_at: Timestamp,
    decision: AttributedDecision.nullable(),
    permission: Permission.optional().describe("While it waits, if read by id or with its run"),
    audit: z.array(AuditEntry).describe("Of this revision and those before it"),
  })
  .meta({ id: "Approval" });
export type Approval = z.infer<typeof Approval>;

export const InboxEntry = Approval.extend({
  delivered: z
    .object({ title: z.string(), days: z.int(), total: Money.nullable() })
    .optional()
    .describe("The plan that the run completed with, which feedback may have changed"),
}).meta({ id: "InboxEntry" });
export type InboxEntry = z.infer<typeof InboxEntry>;

export const ApprovalDetail = Approval.extend({
  query: z.string().nullable(),
  agents: z.array(AgentLabel),
  selected_agents: z.array(AgentName),
  supervisor_reasoning: z.string().nullable(),
  draft: Plan.nullable().describe("Null once another plan has replaced it"),
  result: Plan.nullable().describe(
    "The plan that this approval's feedback led to, while it stands",
  ),
  next: z
    .object({
      id: z.string(),
      resume_url: z.string().nullable(),
      review_url: z.string().nullable(),
    })
    .nullable()
    .describe(
      "A later draft's approval. A link's holder gets it, with links, if they may decide it",
    ),
  replaced: z.boolean().describe("Whether a later draft exists"),
  run_status: RunStatus.describe("What the run is doing now, which shows what came of a decision"),
  link_holder: z.string().nullable().describe("Whose personal link made this request, if one did"),
}).meta({ id: "ApprovalDetail" });
export type ApprovalDetail = z.infer<typeof ApprovalDetail>;

/** What outlives a run. It holds no text: the actor, the feedback and any edits are hashed. */
export const DecisionRecord = z.object({
  approval_id: z.string(),
  run_id: z.string(),
  tenant: z.string(),
  status: ApprovalStatus,
  policy_version: z.int().nullable().default(null),
  at: Timestamp,
  via: DecidedVia.nullable().describe("`sign_in` means that the actor was verified"),
  key_id: z.string().nullable(),
  actor_hash: z.string().nullable(),
  feedback_hash: z.string().nullable(),
  edits_hash: z.string().optional(),
  secret_id: z
    .string()
    .nullable()
    .default(null)
    .describe("Names the signing secret that keys those hashes. Null if none does"),
  rehashed: z.literal(true).optional().describe("Those are hashes of the text's SHA-256, in hex"),
  draft_hash: z.string(),
  expires_at: Timestamp,
});
export type DecisionRecord = z.infer<typeof DecisionRecord>;

export const APPROVAL_ROUTES = {
  listApprovals: {
    method: "get",
    path: "/v1/approvals",
    summary: "The inbox: each run's latest approval, newest run first",
    roles: MAY.approve,
    query: ListQuery.extend({
      status: ApprovalStatus.default("pending"),
      approver: ApproverName.optional(),
      checks: z.enum(["passed", "failed"]).optional(),
      scope: z
        .enum(["latest", "any"])
        .optional()
        .describe("`any` also finds an approval that a later one has followed"),
    }),
    status: 200,
    response: pageOf(InboxEntry),
    produces: ["text/csv"],
  },
  getApproval: {
    method: "get",
    path: "/v1/approvals/{id}",
    summary: "One draft with its audit trail",
    roles: MAY.read,
    signedLink: true,
    status: 200,
    response: ApprovalDetail,
  },
  resume: {
    method: "post",
    path: "/v1/approvals/{id}/resume",
    summary: "Decide on a draft",
    description:
      "Repeating the winning decision gives the same answer. Any other gets 409, " +
      "with what was decided, by whom and when.",
    roles: MAY.approve,
    signedLink: true,
    body: ResumeRequest,
    takesForms: true,
    example: { action: "approve" },
    replyHeaders: { "Idempotent-Replayed": "`true` when an earlier request made this decision" },
    status: 202,
    response: Approval,
  },
  previewEdits: {
    method: "post",
    path: "/v1/approvals/{id}/preview",
    summary: "The plan that edits would make of a draft, and what `amend` would then do",
    description: "It decides nothing, stores nothing and calls no model.",
    roles: MAY.approve,
    signedLink: true,
    body: PreviewRequest,
    example: { edits: [{ kind: "nights", place: "Lisbon", nights: 4 }] },
    status: 200,
    response: Preview,
  },
  reassign: {
    method: "post",
    path: "/v1/approvals/{id}/reassign",
    summary: "Give a waiting approval to other people, which ends its earlier links",
    roles: MAY.administer,
    body: ReassignRequest,
    example: { approvers: ["Fay"] },
    status: 200,
    response: Approval,
  },
  getDecisionRecord: {
    method: "get",
    path: "/v1/approvals/{id}/record",
    summary: "The text-free record of a decision, kept even if the run is deleted",
    roles: MAY.administer,
    status: 200,
    response: DecisionRecord,
  },
} as const satisfies Record<string, Route>;
