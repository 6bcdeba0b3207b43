// The documents that go into a thread, and the pictures that come out of it.
import {
  ATTACHMENT_LIMITS,
  ATTACHMENT_ROUTES,
  AttachmentName,
  DOCUMENT_TYPES,
  documentKindOf,
  THREAD_ROUTES,
} from "@tripmate/contracts";
import { createDocumentReader, ReaderBusy, UnreadableDocument } from "@tripmate/documents";
import { HttpProblem, notFound, parseOrRefuse, tryLater, type Api } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import {
  artifactsIn,
  attachDocument,
  detachDocument,
  openThreadEngine,
  readArtifact,
  threadOfArtifact,
  viewAttachment,
} from "@tripmate/threads";
import { z } from "zod";
import { openHeadroomCheck } from "./headroom.ts";
import { ownThread } from "./own-thread.ts";
import { openStreamPool } from "./stream-pool.ts";

const Named = z.object({ name: AttachmentName });
const BUSY_SECONDS = 5;

function refusalOf(name: string, error: unknown): unknown {
  if (error instanceof UnreadableDocument) {
    return new HttpProblem(400, "invalid_document", `${name} ${error.message}`);
  }
  if (error instanceof ReaderBusy) {
    const detail = `${name} was not read: too many files are waiting. Send it again shortly.`;
    return tryLater(429, "too_many_uploads", detail, BUSY_SECONDS);
  }
  return error;
}

export function addThreadFileRoutes(api: Api, host: Host): void {
  const engine = host.shared(openThreadEngine);
  const checkHeadroom = host.shared(openHeadroomCheck);
  const { inTurn } = host.shared(openStreamPool);
  const readDocument = createDocumentReader();

  api.route(ATTACHMENT_ROUTES.attach, async ({ caller, params: { id }, query, body }) => {
    const name = parseOrRefuse(Named, { name: body.name }).name;
    const kind = documentKindOf(name) ?? "txt";
    const thread = await ownThread(engine, caller, id);
    const document = await readDocument({ kind, bytes: body.bytes }, caller.tenant).catch(
      (error: unknown) => {
        throw refusalOf(name, error);
      },
    );
    await checkHeadroom(caller, Buffer.byteLength(document.text));
    const attachment = { name, media_type: DOCUMENT_TYPES[kind], ...document };
    const stored = await attachDocument(engine, thread, attachment, query.on_conflict);
    if (stored) return viewAttachment(stored);
    // It may have been deleted meanwhile.
    await ownThread(engine, caller, id);
    throw new HttpProblem(
      409,
      "too_many_attachments",
      `${name} was not attached: a thread may have ${ATTACHMENT_LIMITS.perThread} attachments.`,
    );
  });

  api.route(ATTACHMENT_ROUTES.detach, async ({ caller, params: { id, name } }) => {
    const thread = await ownThread(engine, caller, id);
    if (!(await detachDocument(engine, thread, name.normalize()))) throw notFound("attachment");
    return undefined;
  });

  api.route(THREAD_ROUTES.getArtifact, async ({ caller, params: { id }, response }) => {
    const { run, state } = await inTurn(() =>
      ownThread(engine, caller, threadOfArtifact(id), "artifact"),
    );
    const artifact = artifactsIn(state().rounds).find((one) => one.id === id);
    const bytes = await inTurn(() => readArtifact(engine, run.id, id));
    if (!artifact || !bytes) throw notFound("artifact");
    api.unreadReplies.checkRoom(caller.tenant);
    response.type(artifact.mediaType).send(bytes);
    return undefined;
  });
}
