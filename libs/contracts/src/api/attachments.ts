import { z } from "zod";
import { MAY, text, type Route } from "./route.ts";

export const ATTACHMENT_LIMITS = {
  perThread: 10,
  bytes: 5 * 1024 * 1024,
} as const;

/** The media type for each ending that an attachment's name may have. */
export const DOCUMENT_TYPES = {
  txt: "text/plain",
  md: "text/markdown",
  csv: "text/csv",
  json: "application/json",
} as const;
export type DocumentKind = keyof typeof DOCUMENT_TYPES;

const KINDS = Object.keys(DOCUMENT_TYPES) as DocumentKind[];

/** Such as ".csv", in lower case. A name may have them in any case. */
export const ATTACHMENT_ENDINGS = KINDS.map((kind) => `.${kind}`);

/** Undefined for a name whose ending is not accepted. */
export const documentKindOf = (name: string) =>
  KINDS.find((kind) => name.toLowerCase().endsWith(`.${kind}`));

export const Attachment = z.object({ name: z.string(), media_type: z.string(), bytes: z.int() });
export type Attachment = z.infer<typeof Attachment>;

export const OnConflict = z.enum(["replace", "keep_both"]);
export type OnConflict = z.infer<typeof OnConflict>;

const FileName = text(120)
  .refine((name) => new TextEncoder().encode(name).length <= 255, "is over 255 bytes")
  .regex(/^[^/\\\p{Cc}\p{Cf}]+$/u, "must be a file's name, not a path")
  .refine(
    (name) => documentKindOf(name.slice(1)),
    `must end in one of ${ATTACHMENT_ENDINGS.join(", ")}`,
  );

export const ATTACHMENT_ROUTES = {
  attach: {
    method: "post",
    path: "/v1/threads/{id}/attachments",
    summary: "Attach a document, sent as the body",
    roles: MAY.submit,
    query: z.object({
      name: FileName,
      on_conflict: OnConflict.default("replace").describe(
        'If another file has the name, `keep_both` stores this one as "export (2).csv"',
      ),
    }),
    uploadBytes: ATTACHMENT_LIMITS.bytes,
    status: 201,
    response: Attachment,
  },
  detach: {
    method: "delete",
    path: "/v1/threads/{id}/attachments/{name}",
    summary: "Remove an attachment. What the assistant has already read of it stays in the thread",
    roles: MAY.submit,
    status: 204,
  },
} as const satisfies Record<string, Route>;
