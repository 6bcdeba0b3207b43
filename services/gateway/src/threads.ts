import { THREAD_LIMITS, THREAD_ROUTES } from "@tripmate/contracts";
import { followEvents, openSubscriptions, readPage, untilSettled } from "@tripmate/engine";
import {
  eventsSeen,
  HttpProblem,
  isRevoked,
  notFound,
  sendEvents,
  tryLater,
  waitingFor,
  type Api,
} from "@tripmate/http";
import { readPublicUrl, type Host } from "@tripmate/platform";
import {
  assistantHasModel,
  createThread,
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
import { ownThread } from "./own-thread.ts";

function problemOf(refusal: Refusal): HttpProblem {
  switch (refusal) {
    case "thread_full":
      return new HttpProblem(409, refusal, "This thread is full. Start a new one.");
    case "too_many_messages":
      return tryLater(
        429,
        refusal,
        `${THREAD_LIMITS.queuedMessages} messages are waiting already.`,
        5,
      );
    case "idempotency_key_reused":
      return new HttpProblem(422, refusal, "This Idempotency-Key was used with another body.");
  }
}

export function addThreadRoutes(api: Api, host: Host): void {
  const engine = host.shared(openThreadEngine);
  const watching = { runs: engine.runs, subscriptions: host.shared(openSubscriptions) };
  const checkHeadroom = host.shared(openHeadroomCheck);
  const baseUrl = readPublicUrl(host.env);

  function view(snapshot: ThreadSnapshot | null | undefined) {
    if (!snapshot) throw notFound("thread");
    return viewThread(snapshot, baseUrl);
  }

  async function checkAssistant(): Promise<void> {
    await checkHeadroom();
    if (!(await assistantHasModel(host)))
      throw new HttpProblem(409, NO_MODEL.code, NO_MODEL.message);
  }

  api.route(THREAD_ROUTES.createThread, async ({ caller, response }) => {
    await checkAssistant();
    const thread = await createThread(engine, caller.tenant);
    response.location(`/v1/threads/${thread.run.id}`);
    return view(thread);
  });

  api.route(THREAD_ROUTES.listThreads, async ({ caller, query }) => {
    const index = engine.runs.keys.index(caller.tenant);
    const { found, next } = await readPage(host.store, index, query, (id) =>
      engine.runs.readRecord(id),
    );
    return { data: found.map(viewThreadSummary), next_cursor: next };
  });

  api.route(
    THREAD_ROUTES.getThread,
    async ({ caller, params: { id }, query: { wait }, untilClosed }) => {
      const thread = await ownThread(engine, caller, id);
      if (wait === 0) return view(thread);
      return view(await untilSettled(watching, id, waitingFor(wait, untilClosed())));
    },
  );

  api.route(THREAD_ROUTES.deleteThread, async ({ caller, params: { id } }) => {
    await ownThread(engine, caller, id);
    await engine.delete(id);
    return undefined;
  });

  api.route(THREAD_ROUTES.sendMessage, async ({ caller, params: { id }, body, headers }) => {
    const thread = await ownThread(engine, caller, id);
    await checkAssistant();
    const posted = await postMessage(engine, thread, {
      content: body.content,
      maxTokens: caller.limits.tokens_per_run,
      idempotencyKey: headers["idempotency-key"],
    });
    if (!posted) throw notFound("thread");
    if ("refused" in posted) throw problemOf(posted.refused);
    return {
      thread_id: id,
      turn: posted.turn,
      last_event_id: threadEventId(id, posted.eventsBefore),
    };
  });

  api.route(THREAD_ROUTES.cancelTurn, async ({ caller, params: { id } }) => {
    await ownThread(engine, caller, id);
    return view((await engine.cancel(id))?.snapshot);
  });

  api.route(
    THREAD_ROUTES.streamThread,
    async ({ caller, params: { id }, headers, response, untilClosed }) => {
      await ownThread(engine, caller, id);
      const from = { id, after: eventsSeen(headers["last-event-id"], id), pastTheEnd: true };
      const signal = untilClosed();
      async function* events() {
        for await (const { event } of followEvents(watching, from, signal)) {
          if (await isRevoked(host.store, caller)) return;
          yield viewThreadEvent(id, event);
        }
      }
      await sendEvents(response, events(), signal);
      return undefined;
    },
  );
}
