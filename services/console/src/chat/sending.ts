// Sends a draft whole, or leaves the thread as it was.
import type { TripMateClient } from "@tripmate/client/client";
import { TripMateError } from "@tripmate/client/errors";
import {
  ATTACHMENT_ENDINGS,
  ATTACHMENT_LIMITS,
  documentKindOf,
  type Attachment,
} from "@tripmate/contracts";
import { statusOf, unlessGone } from "../api/errors.ts";
import type { Draft } from "../app/drafts.ts";

/** After no reply, or a fault of the server's, the message may have arrived all the same. */
const surelyFailed = (error: unknown) => statusOf(error) >= 400 && statusOf(error) < 500;

/** Said before the upload, since a browser loses the reply to one that the server cuts short. */
function checkFile({ name, size }: File): void {
  if (!documentKindOf(name)) {
    throw new Error(`${name} cannot be attached. These can: ${ATTACHMENT_ENDINGS.join(", ")}.`);
  }
  if (size > ATTACHMENT_LIMITS.bytes) {
    throw new Error(`${name} is over the limit of ${ATTACHMENT_LIMITS.bytes / 2 ** 20} MB.`);
  }
}

async function attach(client: TripMateClient, id: string, file: File): Promise<Attachment> {
  const query = { name: file.name, on_conflict: "keep_both" } as const;
  try {
    return await client.call("attach", { params: { id }, query, body: file });
  } catch (error) {
    if (!(error instanceof TripMateError) || error.message.includes(file.name)) throw error;
    const { status, code, message } = error;
    throw new TripMateError({ status, code, title: "", detail: `${file.name}: ${message}` });
  }
}

export function detach(client: TripMateClient, id: string, name: string): Promise<void> {
  return client.call("detach", { params: { id, name } }).catch(unlessGone);
}

/** `earlier` are the thread's attachments, which stay even if the draft has one of them again. */
async function post(client: TripMateClient, id: string, draft: Draft, earlier: Attachment[]) {
  const added: string[] = [];
  try {
    for (const file of draft.files) {
      const { name } = await attach(client, id, file);
      if (!earlier.some((attachment) => attachment.name === name)) added.push(name);
    }
    const headers = { "idempotency-key": draft.textId };
    await client.call("sendMessage", { params: { id }, headers, body: { content: draft.text } });
  } catch (error) {
    if (surelyFailed(error)) {
      await Promise.allSettled(added.map((name) => detach(client, id, name)));
    }
    throw error;
  }
}

export async function sendToThread(client: TripMateClient, id: string, draft: Draft) {
  draft.files.forEach(checkFile);
  const thread = draft.files.length > 0 ? await client.call("getThread", { params: { id } }) : null;
  await post(client, id, draft, thread?.attachments ?? []);
}

/** Gives the thread's id. Each try with one draft finds the thread that the first try made. */
export async function sendToNewThread(client: TripMateClient, draft: Draft): Promise<string> {
  draft.files.forEach(checkFile);
  const headers = { "idempotency-key": draft.id };
  const { id, messages, attachments } = await client.call("createThread", { headers });
  if (messages.length > 0) {
    await post(client, id, draft, attachments);
    return id;
  }

  // A try that was cut off may have left files that the draft no longer has.
  for (const { name } of attachments) await detach(client, id, name);
  try {
    await post(client, id, draft, []);
    return id;
  } catch (error) {
    if (surelyFailed(error)) {
      await client.call("deleteThread", { params: { id } }).catch(unlessGone);
    }
    throw error;
  }
}
