// The rules for one thread: each message that was acknowledged is answered once, and in order.
import { answerTo } from "./chat.ts";
import type { Finding, Lost, PromisedThread, RecordedThread } from "./history.ts";

/** The assistant adds this to an answer for which it searched. */
const SOURCES = /\n\nSources:\n(\n- .*)+$/;

function* checkMessages(
  { id, messages }: RecordedThread,
  promised: PromisedThread,
  lost: Lost,
): Generator<Finding> {
  const rule = "messages_once_in_order";
  const kept = messages.filter(({ role }) => role === "user");
  for (const { content, turn } of promised.messages) {
    const turns = kept.filter((message) => message.content === content).map((one) => one.turn);
    if (turns.join() === String(turn)) continue;
    const wasLost = lost.messages.some((one) => one.threadId === id && one.content === content);
    const detail = `"${content}" was acknowledged as turn ${turn}, and is in turns [${turns.join()}]`;
    yield { rule, detail, lostInFailover: wasLost && turns.length === 0 };
  }
  for (const { content } of kept) {
    if (promised.messages.some((message) => message.content === content)) continue;
    yield { rule, detail: `"${content}" was recorded but not acknowledged` };
  }
}

function* checkAnswers({ messages, turnEvents }: RecordedThread): Generator<Finding> {
  const rule = "answered_once_in_order";
  const asked = messages.filter(({ role }) => role === "user");
  const expected = asked.flatMap(({ content }, at) => [
    `user completed: ${content}`,
    `assistant completed: ${answerTo(content, at + 1)}`,
  ]);
  const shown = messages.map(
    ({ role, status, content }) => `${role} ${status}: ${content.replace(SOURCES, "")}`,
  );
  if (shown.join() !== expected.join()) yield { rule, detail: `it reads ${shown.join("; ")}` };

  const owed = asked.flatMap((_, at) => [`turn.started ${at + 1}`, `turn.completed ${at + 1}`]);
  const told = turnEvents.map(({ type, data }) => `${type} ${String(data["turn"])}`);
  if (told.join() !== owed.join()) yield { rule, detail: `its events are ${told.join()}` };
}

export function auditThread(
  thread: RecordedThread | undefined,
  promised: PromisedThread,
  lost: Lost,
): Finding[] {
  if (!thread || promised.wasGone) {
    const lostInFailover = !thread && lost.created.includes(promised.threadId ?? "");
    return [{ rule: "every_thread_kept", detail: "it was not found", lostInFailover }];
  }
  return [...checkMessages(thread, promised, lost), ...checkAnswers(thread)];
}
