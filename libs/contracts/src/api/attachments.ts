import { z } from "zod";
import { ATTACHMENT_ENDINGS, documentKindOf } from "./document-types.ts";
import { MAY, type Route } from "./route.ts";

export const ATTACHMENT_LIMITS = {
  perThread: 10,
  bytes: 5 * 1024 * 1024,
} as const;

export const Attachment = z.object({
  name: z.string(),
  media_type: z.string(),
  bytes: z.int().describe("The size of the text that was read from it, as UTF-8"),
  warnings: z
    .array(z.string())
    .optional()
    .describe("Parts that could not be read, such as a scanned page. Absent if there are none"),
});
export type Attachment = z.infer<typeof Attachment>;

export const OnConflict = z.enum(["replace", "keep_both"]);
export type OnConflict = z.infer<typeof OnConflict>;

const LONGEST_NAME = 120;

/** Kept out of the OpenAPI document, since not every client's language reads such a pattern. */
const NOT_IN_A_NAME = /[/\\\p{Cc}\p{Cf}]/u;

/** Several files are often sent in a row, so a refusal says which one it is about. */
const naming = (problem: string) => ({
  abort: true,
  error: ({ input }: { input?: unknown }) =>
    `${JSON.stringify(String(input).slice(0, LONGEST_NAME))} ${problem}`,
});

export const AttachmentName = z
  .string({ error: "is missing. Give the file's name, as in ?name=booking.pdf" })
  .trim()
  .normalize()
  .min(1, { error: "is empty", abort: true })
  .max(LONGEST_NAME, naming(`is over the limit of ${LONGEST_NAME} characters`))
  .refine((name) => new TextEncoder().encode(name).length <= 255, naming("is over 255 bytes"))
  .refine((name) => !NOT_IN_A_NAME.test(name), naming("must be a file's name, not a path"))
  .refine(
    (name) => documentKindOf(name.slice(1)),
    naming(`must end in one of ${ATTACHMENT_ENDINGS.join(", ")}`),
  );

export const ATTACHMENT_ROUTES = {
  attach: {
    method: "post",
    path: "/v1/threads/{id}/attachments",
    summary: "Attach a document, sent as the body or as the one file of a multipart form",
    description: `Its name must end in one of ${ATTACHMENT_ENDINGS.join(", ")}.`,
    roles: MAY.submit,
    query: z.object({
      name: AttachmentName.optional().describe("Needed unless a form gives the file its name"),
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
