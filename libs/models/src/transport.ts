import { Failure, type Host } from "@tripmate/platform";
import { Agent } from "undici";
import type { ChatReply, ModelRequest } from "./chat.ts";
import { openClient } from "./client.ts";
import { openCoolDown } from "./cool-down.ts";
import { rateLimited, timedOut } from "./failures.ts";
import { traced, usageOf } from "./metering.ts";
import type { ModelScope } from "./model.ts";
import type { ModelSettings } from "./settings.ts";

/** Carries requests to one model. It never retries: the queue does, by each `Failure`'s remedy. */
export interface Transport {
  /** Goes through the budget, the cool-down, a span, the deadline and the usage record. */
  send(request: ModelRequest, scope: ModelScope): Promise<ChatReply>;
  close(): Promise<void>;
}

export async function openTransport(
  settings: ModelSettings,
  { store, log }: Pick<Host, "store" | "log">,
): Promise<Transport> {
  // Node's fetch gives up after 300 s of silence, which a local model on a CPU can exceed.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const send = await openClient(settings, dispatcher, (changes) =>
    log.info({ model: settings.name, changes }, "the model's server is now asked in another way"),
  );
  const coolDown = openCoolDown(settings, store, log);

  async function sendWithDeadline(request: ModelRequest, signal: AbortSignal) {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), settings.timeoutMs);
    try {
      return await send(request, AbortSignal.any([signal, deadline.signal]));
    } catch (error) {
      signal.throwIfAborted();
      if (deadline.signal.aborted) throw timedOut(settings);
      if (error instanceof Failure && error.remedy.kind === "postpone") {
        await coolDown.start(error.remedy.delayMs);
      }
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    async send(request, scope) {
      scope.signal.throwIfAborted();
      scope.beforeModelCall();
      const pauseMs = await coolDown.remainingMs();
      if (pauseMs > 0) throw rateLimited(settings, pauseMs);

      const reply = await traced(settings, request, () => sendWithDeadline(request, scope.signal));
      scope.recordUsage(usageOf(reply, settings));
      return reply;
    },
    close: () => dispatcher.destroy(),
  };
}
