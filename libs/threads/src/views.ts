import type {
  ApiEvent,
  Artifact,
  Attachment,
  Message,
  Thread,
  ThreadSummary,
  ToolUse,
} from "@tripmate/contracts";
import {
  addUsage,
  isActive,
  stateOrRemains,
  UNREADABLE,
  viewUsage,
  type NumberedEvent,
  type Usage,
} from "@tripmate/engine";
import {
  artifactsIn,
  callsIn,
  roundsOfTurn,
  ThreadState,
  type Call,
  type Round,
  type StoredAttachment,
  type ThreadRun,
  type ThreadSnapshot,
  type ToolResult,
  type Turn,
} from "./records.ts";

const TITLE_LENGTH = 80;
/** Every step waits a moment for a worker, which is not worth telling. */
const NOTICEABLE_WAIT_MS = 1000;
const iso = (time: number) => new Date(time).toISOString();

export const threadEventId = (threadId: string, number: number) =>
  `${threadId.replace("thr_", "evt_")}_${number}`;

export const viewAttachment = ({ sha256, sheets, ...shown }: StoredAttachment): Attachment => shown;

export function viewArtifact(
  { id, mediaType }: ToolResult["artifacts"][number],
  baseUrl: string,
): Artifact {
  return { id, url: `${baseUrl}/v1/artifacts/${id}`, media_type: mediaType };
}

function viewCall({ result, ...call }: Call, turn: Turn): ToolUse {
  if (result) {
    return { ...call, status: result.failed ? "failed" : "completed", result: result.text };
  }
  return { ...call, status: turn.status === "running" ? "running" : "cancelled", result: null };
}

function messagesOf(turn: Turn, number: number, rounds: Round[], baseUrl: string): Message[] {
  const shared = { turn: number, status: turn.status, error: turn.error };
  const asked: Message = {
    ...shared,
    role: "user",
    content: turn.content,
    tools: [],
    artifacts: [],
  };
  if (rounds.length === 0) return [asked];
  const answer: Message = {
    ...shared,
    role: "assistant",
    content: rounds.flatMap(({ text }) => text || []).join("\n\n"),
    tools: callsIn(rounds).map((call) => viewCall(call, turn)),
    artifacts: artifactsIn(rounds).map((artifact) => viewArtifact(artifact, baseUrl)),
  };
  return [asked, answer];
}

export function viewThreadSummary(run: ThreadRun): ThreadSummary {
  const { turns } = run.meta;
  const first = turns[0]?.content.replaceAll(/\s+/g, " ");
  const spent = turns.flatMap(({ usage }) => usage ?? []);
  return {
    id: run.id,
    title: first ? Array.from(first).slice(0, TITLE_LENGTH).join("") : null,
    status: isActive(run) ? "running" : "idle",
    created_at: iso(run.createdAt),
    updated_at: iso(run.updatedAt),
    expires_at: run.expiresAt === null ? null : iso(run.expiresAt),
    usage: viewUsage(spent.reduce<Usage | undefined>(addUsage, undefined)),
  };
}

export function viewThread({ run, state }: ThreadSnapshot, baseUrl: string): Thread {
  const { turns, attachments } = run.meta;
  const readable = stateOrRemains(state, ThreadState, { rounds: [], interpreter: null });
  const { rounds } = readable.state;
  return {
    ...viewThreadSummary(run),
    messages: turns.flatMap((turn, at) =>
      messagesOf(turn, at + 1, roundsOfTurn(rounds, at + 1), baseUrl),
    ),
    attachments: attachments.map(viewAttachment),
    waiting: isActive(run) && !run.taken && Date.now() - run.readyAt > NOTICEABLE_WAIT_MS,
    error: readable.isWhole ? (turns.at(-1)?.error ?? null) : UNREADABLE,
  };
}

export function viewThreadEvent(
  threadId: string,
  { type, at, data, number }: NumberedEvent,
): ApiEvent {
  return {
    id: threadEventId(threadId, number),
    type,
    timestamp: iso(at),
    data: { thread_id: threadId, ...data },
  };
}
