import {
  Action,
  ApprovalOptions,
  ApprovalStatus,
  DecidedVia,
  Editing,
  Identity,
  InputQuestion,
  Money,
  Requester,
  type TripState,
} from "@tripmate/contracts";
import type { Engine, Run, Snapshot } from "@tripmate/engine";
import { z } from "zod";

export const Signature = z.object({
  actor: z.string(),
  via: DecidedVia,
  keyId: z.string().nullable(),
  /** With a key: whether `actor` is another name than the key's own. Absent from format 1. */
  isTyped: z.boolean().optional(),
  identity: Identity.optional(),
});
export type Signature = z.infer<typeof Signature>;

export const SignedDecision = Signature.extend({
  action: Action,
  feedback: z.string().nullable(),
  ...Editing.shape,
  /** For the decision's record. Absent from format 1, and when no person decided. */
  hashes: z
    .object({
      actor: z.string(),
      feedback: z.string().nullable(),
      edits: z.string().optional(),
      secretId: z.string(),
    })
    .optional(),
});
export type SignedDecision = z.infer<typeof SignedDecision>;

/** The fields of a decision that edits give it. One without edits has none of them. */
export function editingOf({ edits, edits_in_words, preview_hash }: Editing): Editing {
  return edits ? { edits, edits_in_words, ...(preview_hash && { preview_hash }) } : {};
}

export const Reassignment = Signature.extend({
  via: DecidedVia.default("key"),
  approvers: z.array(z.string()),
  at: z.number(),
});
export type Reassignment = z.infer<typeof Reassignment>;

const StageRecord = z.object({
  name: z.string(),
  /** Every stage that the draft needs, and those that have approved it before this one. */
  needed: z.array(z.string()),
  passed: z.array(z.string()),
  timeoutSeconds: z.number().optional(),
});

/** One stage's approval of one draft. The draft itself is in the state, for as long as it is the latest. */
export const ApprovalRecord = z.object({
  revision: z.number(),
  status: ApprovalStatus,
  draftHash: z.string(),
  summary: z.string(),
  failedChecks: z.array(z.string()),
  total: Money.optional(),
  notice: z.string().nullable(),
  stage: StageRecord.optional(),
  /** Stands in for the run's own approvers. If it is empty, only an admin can decide. */
  approvers: z.array(z.string()).optional(),
  reassignments: z.array(Reassignment).optional(),
  createdAt: z.number(),
  remindedAt: z.number().optional(),
  escalatedAt: z.number().optional(),
  closedAt: z.number().optional(),
  verdict: SignedDecision.optional(),
  cancelledBy: Signature.optional(),
});
export type ApprovalRecord = z.infer<typeof ApprovalRecord>;

/** A question as it was asked. The state has only the open one, and its event has no text. */
export const QuestionRecord = InputQuestion.extend({
  number: z.number(),
  createdAt: z.number(),
  answer: z.string().optional(),
});
export type QuestionRecord = z.infer<typeof QuestionRecord>;

/** What is kept about a trip's run outside the graph's state. No model ever sees it. */
export const TripMeta = z.object({
  externalId: z.string().nullable(),
  metadata: z.record(z.string(), z.unknown()),
  requester: Requester.optional(),
  /** Who submitted it, if they were signed in. They may have named another requester. */
  submitter: Identity.pick({ issuer: true, subject: true })
    .extend({ names: z.array(z.string()).optional() })
    .optional(),
  cancelledBy: Signature.optional(),
  /** The policy itself is in the state. */
  policyVersion: z.number().optional(),
  /** Of the plan that was delivered, which an amendment makes differ from the last draft's. */
  finalTotal: Money.optional(),
  callbackUrl: z.string().nullable(),
  maxTokens: z.number(),
  /** The Redis key that maps the Idempotency-Key to this run, and the hash of the body. */
  idempotency: z.object({ key: z.string(), bodyHash: z.string() }).nullable(),
  options: ApprovalOptions,
  approvals: z.array(ApprovalRecord),
  /** Absent from format 1. */
  questions: z.array(QuestionRecord).default([]),
  /** The calendar events that have been exported from a draft. A timed one has instants. */
  exportedEvents: z
    .array(z.object({ uid: z.string(), start: z.string(), end: z.string() }))
    .optional(),
  /** The read-only link to the final plan, while there is one. */
  share: z.object({ secret: z.string(), createdAt: z.number() }).optional(),
  /** When the last event happened that webhooks report. */
  announcedAt: z.number().nullable(),
});
export type TripMeta = z.infer<typeof TripMeta>;

export const BLANK_META: TripMeta = {
  externalId: null,
  metadata: {},
  callbackUrl: null,
  maxTokens: 0,
  idempotency: null,
  options: ApprovalOptions.parse({}),
  approvals: [],
  questions: [],
  announcedAt: null,
};

export type TripRun = Run<TripMeta>;
export type TripSnapshot = Snapshot<TripState, TripMeta>;
export type TripEngine = Engine<TripState, TripMeta>;
