// Files become text here, with no limit on time or memory: run it only in the reading process.
import type { DocumentKind } from "@tripmate/contracts";
import { UnreadableDocument, type Document, type DocumentFile } from "./document.ts";
import { MB, READING_LIMITS } from "./limits.ts";
import { textOf } from "./plain-text.ts";

const readText = (bytes: Uint8Array) => Promise.resolve({ text: textOf(bytes) });

const READERS: Record<DocumentKind, (bytes: Uint8Array) => Promise<Document>> = {
  txt: readText,
  md: readText,
  csv: readText,
  json: readText,
  pdf: async (bytes) => (await import("./formats/pdf.ts")).readPdf(bytes),
  docx: async (bytes) => (await import("./formats/word.ts")).readWordDocument(bytes),
  xlsx: async (bytes) => (await import("./formats/workbook.ts")).readWorkbook(bytes),
  eml: async (bytes) => (await import("./formats/mail.ts")).readMail(bytes, extractDocument),
  ics: async (bytes) => (await import("./formats/calendar.ts")).readCalendar(bytes),
};

const WARNINGS = { most: 20, longest: 300 };

/** Warnings are stored with the thread, and a file decides how many there are and what they quote. */
function bounded(warnings: string[]): string[] {
  const shown = warnings.slice(0, WARNINGS.most).map((text) => text.slice(0, WARNINGS.longest));
  const rest = warnings.length - shown.length;
  return rest > 0 ? [...shown, `There are ${rest} more warnings.`] : shown;
}

/** Throws `UnreadableDocument` for whatever is wrong with the file. */
export async function extractDocument({ kind, bytes }: DocumentFile): Promise<Document> {
  let document: Document;
  try {
    document = await READERS[kind](bytes);
  } catch (cause) {
    if (cause instanceof UnreadableDocument) throw cause;
    // A parser's own message may quote the file.
    throw new UnreadableDocument(`is damaged, or is not a .${kind} file.`, { cause });
  }
  if (!document.text.trim()) throw new UnreadableDocument("has no text in it.");
  if (Buffer.byteLength(document.text) > READING_LIMITS.textBytes) {
    throw new UnreadableDocument(`holds over ${READING_LIMITS.textBytes / MB} MB of text.`);
  }
  const { warnings } = document;
  return warnings ? { ...document, warnings: bounded(warnings) } : document;
}
