import { isUtf8 } from "node:buffer";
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
  type Caller,
} from "@tripmate/http";
import { readPublicUrl, type Host } from "@tripmate/platform";
import {
  assistantHasModel,
  attachDocument,
  createThread,
  isThreadId,
  NO_MODEL,
  openThreadEngine,
  postMessage,
  readArtifact,
  threadEventId,
  threadOfArtifact,
  viewThread,
  viewThreadEvent,
  viewThreadSummary,
  type Refusal,
  type ThreadSnapshot,
} from "@tripmate/threads";
import { openHeadroomCheck } from "./headroom.ts";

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

function documentText(bytes: Buffer): string {
  const refuse = (why: string) => new HttpProblem(400, "invalid_document", `body: ${why}`);
  if (!isUtf8(bytes) || bytes.includes(0)) throw refuse("is not UTF-8 text. Save it as UTF-8.");
  if (bytes.length === 0) throw refuse("is empty. Send the file itself as the body.");
  return new TextDecoder().decode(bytes);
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

  async function ownThread(
    caller: Caller,
    id: string | null,
    what = "thread",
  ): Promise<ThreadSnapshot> {
    const snapshot = id && isThreadId(id) ? await engine.runs.read(id) : null;
    if (snapshot?.run.tenant !== caller.tenant) throw notFound(what);
    return snapshot;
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
      const thread = await ownThread(caller, id);
      return view(
        wait === 0 ? thread : await untilSettled(watching, id, waitingFor(wait, untilClosed())),
      );
    },
  );

  api.route(THREAD_ROUTES.deleteThread, async ({ caller, params: { id } }) => {
    await ownThread(caller, id);
    await engine.delete(id);
    return undefined;
  });

  api.route(THREAD_ROUTES.sendMessage, async ({ caller, params: { id }, body, headers }) => {
    const thread = await ownThread(caller, id);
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
    await ownThread(caller, id);
    return view((await engine.cancel(id))?.snapshot);
  });

  api.route(
    THREAD_ROUTES.streamThread,
    async ({ caller, params: { id }, headers, response, untilClosed }) => {
      await ownThread(caller, id);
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

  api.route(THREAD_ROUTES.attach, async ({ caller, params: { id }, query, body }) => {
    const thread = await ownThread(caller, id);
    await checkHeadroom();
    const stored = await attachDocument(engine, thread, {
      name: query.name.normalize(),
      text: documentText(body),
    });
    if (stored) return { name: stored.name, media_type: stored.media_type, bytes: stored.bytes };
    throw new HttpProblem(
      409,
      "too_many_attachments",
      `A thread may have ${THREAD_LIMITS.attachments} attachments.`,
    );
  });

  api.route(THREAD_ROUTES.getArtifact, async ({ caller, params: { id }, response }) => {
    const { run, state } = await ownThread(caller, threadOfArtifact(id), "artifact");
    const calls = state().rounds.flatMap((round) => round.calls);
    const artifact = calls
      .flatMap(({ result }) => result?.artifacts ?? [])
      .find((one) => one.id === id);
    const bytes = await readArtifact(engine, run.id, id);
    if (!artifact || !bytes) throw notFound("artifact");
    response.type(artifact.mediaType).send(bytes);
    return undefined;
  });
}
