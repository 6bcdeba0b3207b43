import type { Host } from "@tripmate/platform";
import { Agent } from "undici";
import { readChatStream, type ChatReply, type ChatRequest } from "./chat.ts";
import { ChatClient } from "./client.ts";
import {
  CompletionBody,
  type Completion,
  type CompletionRequest,
  type Metered,
} from "./completion.ts";
import { openCoolDown } from "./cool-down.ts";
import { failureFrom, rateLimited, timedOut } from "./failures.ts";
import { traced, usageOf } from "./metering.ts";
import type { ModelScope } from "./model.ts";
import type { ModelSettings } from "./settings.ts";

/** Carries requests to one model. It never retries: the queue does, by each `Failure`'s remedy. */
export interface Transport {
  complete(request: CompletionRequest, scope: ModelScope): Promise<Completion>;
  chat(request: ChatRequest, scope: ModelScope): Promise<ChatReply>;
  close(): Promise<void>;
}

type Exchange<Result> = (signal: AbortSignal) => Promise<Result>;

export function openTransport(
  settings: ModelSettings,
  { store, log }: Pick<Host, "store" | "log">,
): Transport {
  // Node's fetch gives up after 300 s of silence, which a local model on a CPU can exceed.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const client = new ChatClient(settings, dispatcher);
  const coolDown = openCoolDown(settings, store, log);

  async function withDeadline<Result>(exchange: Exchange<Result>, signal: AbortSignal) {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), settings.timeoutMs);
    try {
      return await exchange(AbortSignal.any([signal, deadline.signal]));
    } catch (error) {
      signal.throwIfAborted();
      const failure = deadline.signal.aborted ? timedOut(settings) : failureFrom(error, settings);
      if (failure.remedy.kind === "postpone") await coolDown.start(failure.remedy.delayMs);
      throw failure;
    } finally {
      clearTimeout(timer);
    }
  }

  /** What every kind of call goes through: budget, cool-down, span, deadline and usage. */
  async function call<Result extends Metered>(scope: ModelScope, exchange: Exchange<Result>) {
    scope.signal.throwIfAborted();
    scope.beforeModelCall();
    const pauseMs = await coolDown.remainingMs();
    if (pauseMs > 0) throw rateLimited(settings, pauseMs);

    const result = await traced(settings, () => withDeadline(exchange, scope.signal));
    scope.recordUsage(usageOf(result, settings));
    return result;
  }

  return {
    complete: (request, scope) =>
      call(scope, async (signal) => CompletionBody.parse(await client.send(request, signal))),
    chat: (request, scope) =>
      call(scope, async (signal) =>
        readChatStream(await client.sendChat(request, signal), request.onText),
      ),
    close: () => dispatcher.destroy(),
  };
}
