import type { DocumentKind } from "@tripmate/contracts";

export interface DocumentFile {
  kind: DocumentKind;
  bytes: Uint8Array;
}

/** What was read from a file. */
export interface Document {
  text: string;
  /** Of a workbook: where in `text` each sheet's CSV lies. */
  sheets?: { name: string; start: number; end: number }[] | undefined;
  /** Each part that could not be read, in a sentence. */
  warnings?: string[] | undefined;
}

/** Its message follows the file's name: "scan.pdf has no text…". */
export class UnreadableDocument extends Error {}
