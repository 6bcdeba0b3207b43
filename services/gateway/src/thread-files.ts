// The documents that go into a thread, and the pictures that come out of it.
import { isUtf8 } from "node:buffer";
import {
  ATTACHMENT_LIMITS,
  ATTACHMENT_ROUTES,
  DOCUMENT_TYPES,
  documentKindOf,
  THREAD_ROUTES,
} from "@tripmate/contracts";
import { HttpProblem, notFound, type Api } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import {
  artifactsIn,
  attachDocument,
  detachDocument,
  openThreadEngine,
  readArtifact,
  threadOfArtifact,
} from "@tripmate/threads";
import { openHeadroomCheck } from "./headroom.ts";
import { ownThread } from "./own-thread.ts";

function documentText(bytes: Buffer): string {
  const refuse = (why: string) => new HttpProblem(400, "invalid_document", `body: ${why}`);
  if (!isUtf8(bytes) || bytes.includes(0)) throw refuse("is not UTF-8 text. Save it as UTF-8.");
  const text = new TextDecoder().decode(bytes);
  if (!text) throw refuse("is empty. Send the file itself as the body.");
  return text;
}

export function addThreadFileRoutes(api: Api, host: Host): void {
  const engine = host.shared(openThreadEngine);
  const checkHeadroom = host.shared(openHeadroomCheck);

  api.route(ATTACHMENT_ROUTES.attach, async ({ caller, params: { id }, query, body }) => {
    const thread = await ownThread(engine, caller, id);
    await checkHeadroom();
    const name = query.name.normalize();
    const mediaType = DOCUMENT_TYPES[documentKindOf(name) ?? "txt"];
    const document = { name, mediaType, text: documentText(body) };
    const stored = await attachDocument(engine, thread, document, query.on_conflict);
    if (stored) return { name: stored.name, media_type: stored.media_type, bytes: stored.bytes };
    // It may have been deleted meanwhile.
    await ownThread(engine, caller, id);
    throw new HttpProblem(
      409,
      "too_many_attachments",
      `A thread may have ${ATTACHMENT_LIMITS.perThread} attachments.`,
    );
  });

  api.route(ATTACHMENT_ROUTES.detach, async ({ caller, params: { id, name } }) => {
    const thread = await ownThread(engine, caller, id);
    if (!(await detachDocument(engine, thread, name.normalize()))) throw notFound("attachment");
    return undefined;
  });

  api.route(THREAD_ROUTES.getArtifact, async ({ caller, params: { id }, response }) => {
    const { run, state } = await ownThread(engine, caller, threadOfArtifact(id), "artifact");
    const artifact = artifactsIn(state().rounds).find((one) => one.id === id);
    const bytes = await readArtifact(engine, run.id, id);
    if (!artifact || !bytes) throw notFound("artifact");
    response.type(artifact.mediaType).send(bytes);
    return undefined;
  });
}
