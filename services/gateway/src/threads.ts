import { THREAD_LIMITS, THREAD_ROUTES } from "@tripmate/contracts";
import { readRecentPage } from "@tripmate/engine";
import { eventsSeen, HttpProblem, notFound, tryLater, type Api, type Caller } from "@tripmate/http";
import { readPublicUrl, type Host } from "@tripmate/platform";
import {
  assistantHasModel,
  cancelTurn,
  createThread,
  isThreadId,
  NO_MODEL,
  openThreadEngine,
  postMessage,
  threadEventId,
  viewThread,
  viewThreadEvent,
  viewThreadSummary,
  type Refusal,
  type ThreadSnapshot,
} from "@tripmate/threads";
import { openHeadroomCheck } from "./headroom.ts";
import { idempotencyKeyIn, keyReused } from "./idempotency.ts";
import { ownThread } from "./own-thread.ts";
import { openStreamPool } from "./stream-pool.ts";
import { createWatcher } from "./watcher.ts";

function problemOf(refusal: Refusal): HttpProblem {
  switch (refusal) {
    case "thread_full":
      return new HttpProblem(409, refusal, "This thread is full. Start a new one.");
    case "too_many_messages": {
      const detail = `${THREAD_LIMITS.queuedMessages} messages are waiting already.`;
      return tryLater(429, refusal, detail, 5);
    }
    case "idempotency_key_reused":
      return keyReused();
  }
}

export function addThreadRoutes(api: Api, host: Host): void {
  const engine = host.shared(openThreadEngine);
  const watcher = createWatcher(host, engine);
  const checkHeadroom = host.shared(openHeadroomCheck);
  const { inTurn } = host.shared(openStreamPool);
  const baseUrl = readPublicUrl(host.env);

  function view(snapshot: ThreadSnapshot | null | undefined) {
    if (!snapshot) throw notFound("thread");
    return viewThread(snapshot, baseUrl);
  }

  async function checkOwn(caller: Caller, id: string): Promise<void> {
    if (!isThreadId(id) || !(await watcher.isOwn(caller, id))) throw notFound("thread");
  }

  async function checkAssistant(caller: Caller): Promise<void> {
    await checkHeadroom(caller);
    if (!(await assistantHasModel(host))) {
      throw new HttpProblem(409, NO_MODEL.code, NO_MODEL.message);
    }
  }

  api.route(THREAD_ROUTES.createThread, async ({ caller, headers, response }) => {
    await checkAssistant(caller);
    const thread = await createThread(engine, caller.tenant, idempotencyKeyIn(headers));
    response.location(`${api.publicPath}/v1/threads/${thread.run.id}`);
    return view(thread);
  });

  api.route(THREAD_ROUTES.listThreads, async ({ caller, query }) => {
    const { found, next } = await readRecentPage(engine, caller.tenant, query);
    return { data: found.map(viewThreadSummary), next_cursor: next };
  });

  api.route(THREAD_ROUTES.getThread, async ({ caller, params: { id }, query, untilClosed }) => {
    if (query.wait === 0) return view(await inTurn(() => ownThread(engine, caller, id)));
    await checkOwn(caller, id);
    return view(await watcher.settled(id, query.wait, untilClosed()));
  });

  api.route(THREAD_ROUTES.deleteThread, async ({ caller, params: { id } }) => {
    await ownThread(engine, caller, id);
    await engine.delete(id);
    return undefined;
  });

  api.route(THREAD_ROUTES.sendMessage, async ({ caller, params: { id }, body, headers }) => {
    const thread = await ownThread(engine, caller, id);
    await checkAssistant(caller);
    const posted = await postMessage(engine, thread, {
      content: body.content,
      maxTokens: caller.limits.tokens_per_run,
      author: caller.person && { name: caller.name, person: caller.person },
      idempotencyKey: idempotencyKeyIn(headers),
    });
    if (!posted) throw notFound("thread");
    if ("refused" in posted) throw problemOf(posted.refused);
    return {
      thread_id: id,
      turn: posted.turn,
      last_event_id: threadEventId(id, posted.eventsBefore),
    };
  });

  api.route(THREAD_ROUTES.cancelTurn, async ({ caller, params: { id }, query }) => {
    return view(await cancelTurn(engine, await ownThread(engine, caller, id), query.turn));
  });

  api.route(THREAD_ROUTES.streamThread, async (call) => {
    const { id } = call.params;
    await checkOwn(call.caller, id);
    const following = {
      id,
      after: eventsSeen(call.headers["last-event-id"], id),
      readContext: async () => ((await engine.runs.has(id)) ? id : null),
      // An idle thread can be written in again.
      isOver: () => false,
    };
    return watcher.stream(call, following, (event) => viewThreadEvent(id, event));
  });
}
