import { z } from "zod";
import { Attachment } from "./attachments.ts";
import {
  Idempotent,
  MAY,
  pageOf,
  Paging,
  Resuming,
  text,
  Timestamp,
  Waiting,
  type Route,
} from "./route.ts";
import { TokenUsage } from "./runs.ts";

export const THREAD_LIMITS = {
  messageLength: 32_000,
  messages: 200,
  queuedMessages: 10,
} as const;

export const Artifact = z.object({
  id: z.string(),
  url: z.string().describe("Needs the tenant's key, and lasts as long as the thread"),
  media_type: z.string(),
});
export type Artifact = z.infer<typeof Artifact>;

export const ToolUse = z.object({
  id: z.string(),
  name: z.string(),
  arguments: z.string(),
  status: z.enum(["running", "completed", "failed", "cancelled"]),
  result: z.string().nullable(),
});
export type ToolUse = z.infer<typeof ToolUse>;

export const TurnStatus = z.enum(["queued", "running", "completed", "failed", "cancelled"]);
export type TurnStatus = z.infer<typeof TurnStatus>;

export const TurnError = z.object({ code: z.string(), message: z.string() });

/** A turn is a user's message and, once there is anything of it, the assistant's answer. */
export const Message = z
  .object({
    turn: z.int(),
    role: z.enum(["user", "assistant"]),
    content: z.string().describe("The assistant's is Markdown"),
    status: TurnStatus,
    error: TurnError.nullable(),
    tools: z.array(ToolUse),
    artifacts: z.array(Artifact),
  })
  .meta({ id: "Message" });
export type Message = z.infer<typeof Message>;

export const ThreadSummary = z.object({
  id: z.string(),
  title: z.string().nullable().describe("The start of the first message"),
  status: z.enum(["idle", "running"]),
  created_at: Timestamp,
  updated_at: Timestamp,
  expires_at: Timestamp.nullable().describe("When it is deleted, unless it is used again"),
  usage: TokenUsage,
});
export type ThreadSummary = z.infer<typeof ThreadSummary>;

export const Thread = ThreadSummary.extend({
  messages: z.array(Message),
  attachments: z.array(Attachment),
  waiting: z.boolean().describe("The running turn has waited over a second for a worker"),
  error: TurnError.nullable().describe("Why the last turn failed"),
}).meta({ id: "Thread" });
export type Thread = z.infer<typeof Thread>;

/** A `message.delta` event: the round's text becomes its first `offset` units plus `text`. */
export const TextDelta = z.object({
  turn: z.int(),
  round: z.int(),
  offset: z.int(),
  text: z.string(),
});
export type TextDelta = z.infer<typeof TextDelta>;

export const THREAD_ROUTES = {
  createThread: {
    method: "post",
    path: "/v1/threads",
    summary: "Start a conversation with the assistant",
    description: "With no model set, this is a 409 that names the setting.",
    roles: MAY.submit,
    headers: Idempotent,
    status: 201,
    response: Thread,
  },
  listThreads: {
    method: "get",
    path: "/v1/threads",
    summary: "List threads, the last used first",
    roles: MAY.submit,
    query: Paging,
    status: 200,
    response: pageOf(ThreadSummary),
  },
  getThread: {
    method: "get",
    path: "/v1/threads/{id}",
    summary: "Read a thread; `wait` holds the reply until it is idle",
    roles: MAY.submit,
    query: Waiting,
    status: 200,
    response: Thread,
  },
  deleteThread: {
    method: "delete",
    path: "/v1/threads/{id}",
    summary: "Delete a thread with its attachments and artifacts",
    roles: MAY.submit,
    status: 204,
  },
  sendMessage: {
    method: "post",
    path: "/v1/threads/{id}/messages",
    summary: "Send a message. A thread answers its messages one at a time, in order",
    roles: MAY.submit,
    headers: Idempotent,
    body: z.strictObject({ content: text(THREAD_LIMITS.messageLength) }),
    status: 202,
    response: z.object({
      thread_id: z.string(),
      turn: z.int(),
      last_event_id: z.string().describe("Stream from this to get all of the turn's events"),
    }),
  },
  cancelTurn: {
    method: "post",
    path: "/v1/threads/{id}/cancel",
    summary: "Cancel a turn, keeping its text so far. Messages after it are still answered",
    description: "A turn that has ended is left as it is.",
    roles: MAY.submit,
    query: z.object({
      turn: z.coerce.number().int().min(1).optional().describe("By default, the one in progress"),
    }),
    status: 200,
    response: Thread,
  },
  streamThread: {
    method: "get",
    path: "/v1/threads/{id}/events",
    summary: "Stream tokens and tool activity from the start, or from Last-Event-ID. It stays open",
    roles: MAY.submit,
    headers: Resuming,
    status: 200,
    produces: ["text/event-stream"],
  },
  getArtifact: {
    method: "get",
    path: "/v1/artifacts/{id}",
    summary: "A picture that the assistant made",
    roles: MAY.read,
    status: 200,
    produces: ["image/png", "image/jpeg", "image/webp", "image/gif"],
  },
} as const satisfies Record<string, Route>;
