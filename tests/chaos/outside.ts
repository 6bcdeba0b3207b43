// The model, the search tool and the webhook receiver, each failing some of the time.
import { setTimeout as sleep } from "node:timers/promises";
import { neverAnswer } from "@tripmate/testing/mcp-stand-in";
import { startModel, type ModelReply } from "@tripmate/testing/model";
import { startReceiver, type ReceiverReply } from "@tripmate/testing/receiver";
import { startTavily, tavilyReply } from "@tripmate/testing/tavily";
import { tripModel } from "@tripmate/testing/trip-model";
import { chatModel } from "./chat.ts";
import { copies, Dice } from "./dice.ts";
import type { History } from "./history.ts";
import type { Tally } from "./tally.ts";

type Mishap = "hang" | "drop" | 429 | 500;

const replyFor = (mishap: Mishap): ModelReply & ReceiverReply =>
  typeof mishap === "string"
    ? mishap
    : { status: mishap, headers: mishap === 429 ? { "retry-after": "1" } : {} };

/** Long enough for a signal to find steps in flight. */
const LONGEST_THOUGHT_MS = 600;

export async function startOutsideWorld(seed: number, tally: Tally) {
  /** Gives each call's mishap or null: one of each for every `healthy` calls that go well. */
  function luckOf(name: string, mishaps: Mishap[], healthy: number) {
    const cards = new Dice(seed, name).deal([...mishaps, ...copies(healthy, null)]);
    return () => {
      const mishap = cards.next().value;
      tally.add(`${name} ${mishap ?? "ok"}`);
      return mishap;
    };
  }

  const modelLuck = luckOf("model", ["hang", "drop", 429, 500, 500], 95);
  const thinking = new Dice(seed, "thinking");
  const model = await startModel({
    record: false,
    async handler(request) {
      const mishap = modelLuck();
      await sleep(thinking.between(0, LONGEST_THOUGHT_MS));
      if (mishap) return replyFor(mishap);
      return request.question ? tripModel(request) : chatModel(request);
    },
  });

  const searchLuck = luckOf("search", ["hang", 429, 500], 3);
  const tavily = await startTavily();
  tavily.tools.answerWith((call) => {
    const mishap = searchLuck();
    if (typeof mishap === "string") return neverAnswer(call);
    if (mishap) return tavilyReply.remoteFailure(mishap, "Try again later");
    const query = String(call.args["query"]);
    const hit = { title: `Hotel Larkspur | ${query}`, url: "https://larkspur.example/" };
    return tavilyReply.remote(query, [{ ...hit, content: `A quiet ${query}.` }]);
  });

  const receiverLuck = luckOf("receiver", ["hang", "drop", 429, 500], 26);
  const receiver = await startReceiver();
  const webhooks: History["webhooks"] = [];
  const callbackUrl = receiver.on("/events", ({ event }) => {
    const mishap = receiverLuck();
    if (mishap) return replyFor(mishap);
    webhooks.push({ id: event.id, type: event.type });
    return { status: 204 };
  });

  return {
    env: { ...model.env, ...tavily.env, TRIPMATE_WEBHOOK_ALLOW: receiver.host },
    callbackUrl,
    webhooks,
    close: () => Promise.all([model.close(), tavily.close(), receiver.close()]),
  };
}
