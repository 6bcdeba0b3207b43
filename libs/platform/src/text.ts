import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import type * as Iconv from "iconv-lite";
import type * as Jschardet from "jschardet";

/** What editors, PowerShell and Excel save. Given more to choose from, short texts are misread. */
const ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "windows-1252"];

const load = createRequire(import.meta.url);

/** Its message follows a file's name: "notes.txt is not text…". */
export class NotTextError extends Error {
  constructor() {
    super("is not text. Save it as UTF-8.");
  }
}

/** Whether `decodeText` can do without its detector, which is slow to load and to run. */
export const isUtf8Text = (bytes: Uint8Array) => isUtf8(bytes) && !bytes.includes(0);

/** A file's text, without its byte order mark. Throws `NotTextError` for a binary file. */
export function decodeText(bytes: Uint8Array): string {
  if (isUtf8Text(bytes)) return new TextDecoder().decode(bytes);

  const { chardet } = load("jschardet") as typeof Jschardet;
  const iconv = load("iconv-lite") as typeof Iconv;
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: ENCODINGS,
    maxBytes: bytes.length,
  });
  if (encoding === null) throw new NotTextError();
  const text = iconv.decode(bytes, encoding);
  if (text.includes("\0")) throw new NotTextError();
  return text;
}
