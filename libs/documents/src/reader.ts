import { isTextKind } from "@tripmate/contracts";
import { decodeText, isUtf8Text } from "@tripmate/platform/text";
import pLimit, { type LimitFunction } from "p-limit";
import { UnreadableDocument, type Document, type DocumentFile } from "./document.ts";
import { readInProcess } from "./isolate.ts";
import { READING_LIMITS } from "./limits.ts";

const AT_ONCE = 2;
/** Those that wait are held in memory. */
const MOST_ACCEPTED = { all: 20, perTenant: 10 };

export class ReaderBusy extends Error {}

const readIsolated = (file: DocumentFile) => readInProcess({ file, limits: READING_LIMITS });

/** A tenant's files are read one at a time, so that its slow ones leave room for the others'. */
export function createDocumentReader(read = readIsolated) {
  const slots = pLimit(AT_ONCE);
  const tenants = new Map<string, { inOrder: LimitFunction; accepted: number }>();
  let accepted = 0;

  async function readInTurn(file: DocumentFile, tenant: string): Promise<Document> {
    const own = tenants.get(tenant) ?? { inOrder: pLimit(1), accepted: 0 };
    if (accepted >= MOST_ACCEPTED.all || own.accepted >= MOST_ACCEPTED.perTenant) {
      throw new ReaderBusy();
    }
    tenants.set(tenant, own);
    accepted += 1;
    own.accepted += 1;
    try {
      return await own.inOrder(() => slots(() => read(file)));
    } finally {
      accepted -= 1;
      own.accepted -= 1;
      if (own.accepted === 0) tenants.delete(tenant);
    }
  }

  /** Throws `UnreadableDocument`, or `ReaderBusy` if too many files are waiting. */
  return async (file: DocumentFile, tenant: string): Promise<Document> => {
    const { kind, bytes } = file;
    const isReadyToUse = bytes.length === 0 || (isTextKind(kind) && isUtf8Text(bytes));
    const document = isReadyToUse ? { text: decodeText(bytes) } : await readInTurn(file, tenant);
    if (!document.text) throw new UnreadableDocument("is empty. Send the file itself.");
    return document;
  };
}
