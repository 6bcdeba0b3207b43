import { Attachment, Author, TurnError, TurnStatus } from "@tripmate/contracts";
import { Usage, type Engine, type Run, type Snapshot } from "@tripmate/engine";
import { z } from "zod";

export const ToolResult = z.object({
  text: z.string(),
  failed: z.boolean(),
  artifacts: z.array(z.object({ id: z.string(), mediaType: z.string() })),
});
export type ToolResult = z.infer<typeof ToolResult>;

/** A call holds its own result, so the two can never be parted. */
export const Call = z.object({
  id: z.string(),
  name: z.string(),
  /** Always a JSON object: servers reject a history with malformed arguments. */
  arguments: z.string(),
  /** Null until it has run, and for good if its turn was cancelled first. */
  result: ToolResult.nullable(),
});
export type Call = z.infer<typeof Call>;

/** Reasoning and signatures that the model's provider needs back. No view shows them. */
const Handback = z.object({
  source: z.string(),
  tokens: z.number(),
  outlivesTurn: z.boolean(),
  content: z.string(),
});

/** One reply of the model. */
export const Round = z.object({
  turn: z.number(),
  text: z.string(),
  calls: z.array(Call),
  handback: Handback.optional(),
});
export type Round = z.infer<typeof Round>;

/** The graph's state: all that the assistant has said and done. */
export const ThreadState = z.object({
  rounds: z.array(Round),
  /** The Python interpreter last used, so that the workbench can tell when variables were lost. */
  interpreter: z.string().nullable(),
});
export type ThreadState = z.infer<typeof ThreadState>;

export const Turn = z.object({
  content: z.string(),
  status: TurnStatus,
  error: TurnError.nullable(),
  usage: Usage.optional(),
  maxTokens: z.number(),
  /** Set if they were signed in, so that a trip which the turn starts is theirs. */
  author: Author.optional(),
  /** A hash of the Idempotency-Key, or of a random one. */
  key: z.string(),
  /** How many events the thread had before this message. */
  eventsBefore: z.number(),
  traceparent: z.string().nullable(),
});
export type Turn = z.infer<typeof Turn>;

export const StoredAttachment = Attachment.extend({
  sha256: z.string(),
  /** Of a workbook: where in its text each sheet's CSV lies. */
  sheets: z.array(z.object({ name: z.string(), start: z.int(), end: z.int() })).optional(),
});
export type StoredAttachment = z.infer<typeof StoredAttachment>;

/** What the user has sent. It can grow while a step runs, which the state cannot. */
export const ThreadMeta = z.object({
  turns: z.array(Turn),
  attachments: z.array(StoredAttachment),
});
export type ThreadMeta = z.infer<typeof ThreadMeta>;

export type ThreadRun = Run<ThreadMeta>;
export type ThreadSnapshot = Snapshot<ThreadState, ThreadMeta>;
export type ThreadEngine = Engine<ThreadState, ThreadMeta>;

/** Turns count from 1. Zero when the thread is idle. */
export const runningTurn = ({ turns }: ThreadMeta) =>
  turns.findIndex(({ status }) => status === "running") + 1;

export const nextCall = ({ rounds }: ThreadState) =>
  rounds.at(-1)?.calls.find(({ result }) => result === null);

export const roundsOfTurn = (rounds: Round[], turn: number) =>
  rounds.filter((round) => round.turn === turn);

export const callsIn = (rounds: Round[]) => rounds.flatMap(({ calls }) => calls);

export const artifactsIn = (rounds: Round[]) =>
  callsIn(rounds).flatMap(({ result }) => result?.artifacts ?? []);
