// The documents that a user adds to a thread.
import { extname } from "node:path";
import { ATTACHMENT_LIMITS, type OnConflict } from "@tripmate/contracts";
import { sha256 } from "@tripmate/platform";
import { filesKeyOf } from "./files.ts";
import { editMeta } from "./posting.ts";
import type { StoredAttachment, ThreadEngine, ThreadSnapshot } from "./records.ts";

const attachmentField = (name: string) => `doc_${sha256(name)}`;

/** The first of "a.csv", "a (2).csv" and so on that is free or holds this document already. */
function nameBeside(attachments: StoredAttachment[], added: StoredAttachment): string {
  const ending = extname(added.name);
  const stem = added.name.slice(0, -ending.length);
  const numbered = Array.from(attachments, (_, at) => `${stem} (${at + 2})${ending}`);
  const names = [added.name, ...numbered];
  const holder = (name: string) => attachments.find((other) => other.name === name);
  const same = names.find((name) => holder(name)?.sha256 === added.sha256);
  return same ?? names.find((name) => !holder(name)) ?? added.name;
}

/** Null if the thread is gone or has its most attachments already. */
export async function attachDocument(
  engine: ThreadEngine,
  thread: ThreadSnapshot,
  { text, ...described }: Omit<StoredAttachment, "bytes" | "sha256"> & { text: string },
  onConflict: OnConflict,
): Promise<StoredAttachment | null> {
  const added = { ...described, bytes: Buffer.byteLength(text), sha256: sha256(text) };
  const key = filesKeyOf(engine.store, thread.run.id);
  const updated = await engine.update(thread, ({ run }, context) => {
    const { attachments } = run.meta;
    const storedName = onConflict === "keep_both" ? nameBeside(attachments, added) : added.name;
    const others = attachments.filter((other) => other.name !== storedName);
    if (others.length >= ATTACHMENT_LIMITS.perThread) return null;
    const stored = { ...added, name: storedName };
    const change = editMeta(run, { attachments: [...others, stored] }, context);
    return { ...change, writes: [["HSET", key, attachmentField(storedName), text]] };
  });
  return (updated?.changed && updated.snapshot.run.meta.attachments.at(-1)) || null;
}

/** False if the thread or the attachment is gone. */
export async function detachDocument(
  engine: ThreadEngine,
  thread: ThreadSnapshot,
  name: string,
): Promise<boolean> {
  const key = filesKeyOf(engine.store, thread.run.id);
  const updated = await engine.update(thread, ({ run }, context) => {
    const others = run.meta.attachments.filter((other) => other.name !== name);
    if (others.length === run.meta.attachments.length) return null;
    const change = editMeta(run, { attachments: others }, context);
    return { ...change, writes: [["HDEL", key, attachmentField(name)]] };
  });
  return updated?.changed ?? false;
}

export function readAttachment({ store }: ThreadEngine, threadId: string, name: string) {
  return store.redis.hget(filesKeyOf(store, threadId), attachmentField(name));
}
