import { Agent } from "undici";
import { ChatClient } from "./client.ts";
import { CompletionBody, type CompletionRequest } from "./completion.ts";
import { failureFrom, timedOut } from "./failures.ts";
import type { ModelSettings } from "./settings.ts";

/** In the form of the planner's questions, so that a server without JSON schemas refuses it. */
const SMALLEST_QUESTION: CompletionRequest = {
  messages: [
    { role: "system", content: "Repeat the user's JSON." },
    { role: "user", content: '{"ok": true}' },
  ],
  maxTokens: 16,
  format: {
    name: "probe",
    schema: {
      type: "object",
      properties: { ok: { type: "boolean" } },
      required: ["ok"],
      additionalProperties: false,
    },
  },
};

/** Makes one tiny call, without Redis. Throws the `Failure` that a step would meet. */
export async function probeModel(settings: ModelSettings): Promise<void> {
  const dispatcher = new Agent();
  const deadline = AbortSignal.timeout(settings.timeoutMs);
  try {
    const client = new ChatClient(settings, dispatcher);
    CompletionBody.parse(await client.send(SMALLEST_QUESTION, deadline));
  } catch (error) {
    throw deadline.aborted ? timedOut(settings) : failureFrom(error, settings);
  } finally {
    await dispatcher.destroy();
  }
}
