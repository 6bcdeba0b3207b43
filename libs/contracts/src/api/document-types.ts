/** Kept as they were written. */
const TEXT_TYPES = {
  txt: "text/plain",
  md: "text/markdown",
  csv: "text/csv",
  json: "application/json",
} as const;

/** The media type for each ending that an attachment's name may have. */
export const DOCUMENT_TYPES = {
  ...TEXT_TYPES,
  pdf: "application/pdf",
  docx: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  eml: "message/rfc822",
  ics: "text/calendar",
} as const;
export type DocumentKind = keyof typeof DOCUMENT_TYPES;

export const DOCUMENT_KINDS = Object.keys(DOCUMENT_TYPES) as DocumentKind[];

/** Such as ".csv", in lower case. A name may have them in any case. */
export const ATTACHMENT_ENDINGS = DOCUMENT_KINDS.map((kind) => `.${kind}`);

/** Undefined for a name whose ending is not accepted. */
export const documentKindOf = (name: string) =>
  DOCUMENT_KINDS.find((kind) => name.toLowerCase().endsWith(`.${kind}`));

/** Of any other kind, only the text that was read from the file is kept. */
export const isTextKind = (kind: DocumentKind) => kind in TEXT_TYPES;
