import { z } from "zod";
import { Action } from "../decision.ts";
import { Edits } from "../edits.ts";
import { refuserFor } from "../refuse.ts";
import { withinLimit } from "../text-limits.ts";
import { text } from "./route.ts";

export const MAX_FEEDBACK_LENGTH = 4000;
export const MAX_NAME_LENGTH = 200;

const DAY_SECONDS = 86_400;
export const Seconds = z
  .int("must be a whole number")
  .min(1, "must be at least a second")
  .max(365 * DAY_SECONDS, "is over the limit of 365 days");
export const ApproverName = text(MAX_NAME_LENGTH);
export const People = z.union(
  [
    z.array(ApproverName).min(1, "is empty").max(20, "is over the limit of 20 names"),
    ApproverName.transform((name) => [name]),
  ],
  "must be a name, or a list of 1 to 20 names",
);

/** How one run is to be approved. Each revision gets the whole of every delay. */
export const ApprovalOptions = z
  .strictObject({
    timeout_seconds: Seconds.default(7 * DAY_SECONDS),
    on_timeout: z
      .enum(["expire", "approve"])
      .default("expire")
      .describe("`approve` applies only if every check passed; otherwise the run expires"),
    allowed_actions: z.array(Action).min(1).max(4).default(Action.options),
    remind_after_seconds: Seconds.optional(),
    approvers: People.optional().describe("Each gets a personal link, and the submitter none"),
    escalate_to: People.optional(),
    escalate_after_seconds: Seconds.optional().describe("By default, half of the timeout"),
    max_revisions: z
      .int()
      .min(0)
      .max(20)
      .default(5)
      .describe("How often `revise` may change the draft"),
    amend_tolerance: z
      .number()
      .min(0)
      .max(100)
      .optional()
      .describe("An amendment that raises the total by more than this share, such as 0.1, parks"),
  })
  .superRefine((options, context) => {
    const refuse = refuserFor(context);
    for (const field of ["remind_after_seconds", "escalate_after_seconds"] as const) {
      if ((options[field] ?? 0) >= options.timeout_seconds) {
        refuse(field, "must be before the timeout");
      }
    }
    if (options.on_timeout === "approve" && !options.allowed_actions.includes("approve")) {
      refuse("on_timeout", "cannot approve, since allowed_actions leaves that out");
    }
    if (options.escalate_to && !options.approvers) refuse("escalate_to", "needs approvers");
    if (options.escalate_after_seconds && !options.escalate_to) {
      refuse("escalate_after_seconds", "needs escalate_to");
    }
  });
export type ApprovalOptions = z.infer<typeof ApprovalOptions>;

export const ReassignRequest = z.strictObject({ approvers: People });

/** Forms and no-code tools send every value as text, and a blank for a field that is not filled in. */
const Word = z.string().trim().toLowerCase();
const Blank = Word.pipe(z.literal("")).transform(() => null);

const Chosen = z.union([Word.pipe(Action), Blank], {
  error: "must be approve, amend, revise or reject",
});
const YesOrNo = z.union(
  [z.boolean(), z.literal([0, 1]).transform(Boolean), Word.pipe(z.stringbool()), Blank],
  { error: "must be true or false" },
);

export const ResumeRequest = z
  .strictObject({
    action: Chosen.nullish().meta({ enum: Action.options }),
    approved: YesOrNo.nullish().describe("True approves; false amends with feedback, or rejects"),
    feedback: withinLimit(MAX_FEEDBACK_LENGTH, z.string().trim()).nullish(),
    edits: Edits.nullish().describe("With amend and revise. They are applied before `feedback`"),
    preview_hash: z
      .string()
      .regex(/^[0-9a-f]{64}$/, "must be a preview's preview_hash")
      .nullish()
      .describe("With amend and edits alone: any other plan comes back for another look"),
    reason: withinLimit(MAX_FEEDBACK_LENGTH, z.string().trim())
      .nullish()
      .describe("Another name for `feedback`, with approve and reject"),
    actor: z
      .string()
      .trim()
      .max(MAX_NAME_LENGTH, `is over the limit of ${MAX_NAME_LENGTH} characters`)
      .nullish()
      .describe("Who the caller says decided"),
  })
  .transform((body, context) => {
    const refuse = refuserFor(context);
    const feedback = body.feedback || null;
    const approved = body.approved ?? null;
    const edits = body.edits?.length ? body.edits : undefined;
    const preview_hash = body.preview_hash ?? undefined;
    const implied = approved ? "approve" : (feedback ?? edits) ? "amend" : "reject";
    const action = body.action ?? (approved === null ? null : implied);
    if (!action) return refuse("action", "is required: approve, amend, revise or reject");
    if (approved !== null && approved !== (action === "approve")) {
      return refuse("approved", `contradicts the action ${action}`);
    }
    const changesDraft = action === "amend" || action === "revise";
    if (changesDraft && !feedback && !edits) return refuse("feedback", `is required to ${action}`);
    if (edits && !changesDraft) return refuse("edits", `cannot be given with ${action}`);
    if (edits && body.reason) return refuse("reason", "cannot be given beside edits");
    if (preview_hash && (action !== "amend" || feedback)) {
      return refuse("preview_hash", "is only for amend with edits and no feedback");
    }
    if (body.reason && feedback) return refuse("reason", "cannot be given beside feedback");
    const said = { feedback: feedback ?? (body.reason || null), edits, preview_hash };
    return { action, ...said, actor: body.actor || null };
  })
  .meta({
    id: "ResumeRequest",
    description: "`amend` and `revise` need `feedback` or `edits`",
    anyOf: [{ required: ["action"] }, { required: ["approved"] }],
  });
export type ResumeRequest = z.input<typeof ResumeRequest>;
