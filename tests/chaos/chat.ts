// A caller who chats with the assistant, and the model that answers.
import type { ModelReply, ModelRequest } from "@tripmate/testing/model";
import type { CallerParts } from "./caller.ts";
import type { PromisedThread } from "./history.ts";
import { nullIf, persist } from "./persist.ts";

const SEARCH_TOOL = "tavily_search";

/** The first two are posted at once, so the second queues. The third is posted to an idle thread. */
const SCRIPT = [
  { text: "Hello", waits: false },
  { text: "Search for a hotel", waits: true },
  { text: "Thank you", waits: true },
];

/** An answer names its message, and how many messages the model had been shown by then. */
export const answerTo = (content: string, place: number) => `Answer ${place}, to "${content}"`;

export function chatModel({ body }: ModelRequest): ModelReply {
  const asked = body.messages.filter(({ role }) => role === "user");
  const content = asked.at(-1)?.content ?? "";
  const canSearch = body.tools?.some((tool) => tool.function.name === SEARCH_TOOL);
  if (canSearch && content.startsWith("Search") && body.messages.at(-1)?.role === "user") {
    return { toolCalls: [{ name: SEARCH_TOOL, arguments: { query: content } }] };
  }
  return { content: answerTo(content, asked.length) };
}

async function converse(parts: CallerParts, promised: PromisedThread, id: string): Promise<void> {
  const { gateway, signal } = parts;
  const target = { params: { id }, signal };
  const read = () => gateway.call("getThread", { ...target, query: { wait: 30 } });
  for (const { text, waits } of SCRIPT) {
    const content = `${text} (${promised.name})`;
    const message = { ...target, body: { content }, headers: { "idempotency-key": content } };
    const { turn } = await persist(parts, () => gateway.call("sendMessage", message));
    promised.messages.push({ content, turn });
    let isBusy = waits;
    while (isBusy) isBusy = (await persist(parts, read)).status !== "idle";
  }
}

/** Notes in `promised` all that the fleet acknowledges. It gives up on a thread that is gone. */
export async function playChat(parts: CallerParts, promised: PromisedThread): Promise<void> {
  const { gateway, signal } = parts;
  const headers = { "idempotency-key": promised.name };
  const { id } = await persist(parts, () => gateway.call("createThread", { headers, signal }));
  promised.threadId = id;
  promised.wasGone = (await converse(parts, promised, id).catch(nullIf(404))) === null;
}
