import {
  Action,
  ApprovalOptions,
  ApprovalStatus,
  DecidedVia,
  InputQuestion,
  type TripState,
} from "@tripmate/contracts";
import type { Engine, Run, Snapshot } from "@tripmate/engine";
import { z } from "zod";

export const SignedDecision = z.object({
  action: Action,
  feedback: z.string().nullable(),
  actor: z.string(),
  via: DecidedVia,
  keyId: z.string().nullable(),
  /** For the decision's record. Absent from format 1, and when no person decided. */
  hashes: z
    .object({ actor: z.string(), feedback: z.string().nullable(), secretId: z.string() })
    .optional(),
});
export type SignedDecision = z.infer<typeof SignedDecision>;

/** One revision's approval. The draft itself is in the state, for as long as it is the latest. */
export const ApprovalRecord = z.object({
  revision: z.number(),
  status: ApprovalStatus,
  draftHash: z.string(),
  summary: z.string(),
  failedChecks: z.array(z.string()),
  notice: z.string().nullable(),
  createdAt: z.number(),
  remindedAt: z.number().optional(),
  escalatedAt: z.number().optional(),
  closedAt: z.number().optional(),
  verdict: SignedDecision.optional(),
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
