import { z } from "zod";
import { withinLimit } from "../text-limits.ts";

export const Role = z.enum(["submitter", "approver", "admin", "operator"]);
export type Role = z.infer<typeof Role>;

/** An admin may do all that its tenant's other roles may, and an operator all that an admin may. */
export const MAY = {
  read: Role.options,
  submit: ["submitter", "admin", "operator"],
  approve: ["approver", "admin", "operator"],
  administer: ["admin", "operator"],
  operate: ["operator"],
} as const satisfies Record<string, readonly Role[]>;

/** One operation of the HTTP API. Servers, the client and the OpenAPI document all read it. */
export interface Route {
  method: "get" | "post" | "put" | "delete";
  /** With `{name}` for each parameter. */
  path: string;
  summary: string;
  description?: string;
  roles: readonly Role[];
  /** Whether a signed link's `token` may stand in for a key. */
  signedLink?: true;
  /** Whether a session may not stand in for a key. */
  keysOnly?: true;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  body?: z.ZodType;
  /** Whether the body may also be a form, as no-code tools and HTML pages send it. */
  takesForms?: true;
  /** A body that works as it stands, for the docs. */
  example?: unknown;
  /** The body is a file of at most this size, not JSON. */
  uploadBytes?: number;
  status: 200 | 201 | 202 | 204;
  /** The JSON reply. A route that answers in other media types lists them in `produces`. */
  response?: z.ZodType;
  produces?: readonly string[];
  /** Headers that a success may carry, each with its meaning. */
  replyHeaders?: Readonly<Record<string, string>>;
}

export const Timestamp = z.iso.datetime();

export const Problem = z
  .looseObject({
    title: z.string(),
    status: z.int(),
    code: z.string().describe("Stable: branch on this, not on the text"),
    detail: z.string(),
    errors: z.array(z.object({ pointer: z.string(), detail: z.string() })).optional(),
  })
  .meta({ id: "Problem" });
export type Problem = z.infer<typeof Problem>;

export const Paging = z.object({
  limit: z.coerce.number().int().min(1).max(100).default(20),
  cursor: z
    .string()
    .regex(/^[\w-]{0,100}$/, "must be a next_cursor from an earlier page")
    .optional(),
});

/** A page may be short, or empty, and still have a next one. */
export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({ data: z.array(item), next_cursor: z.string().nullable() });
}

export const Waiting = z.object({ wait: z.coerce.number().min(0).max(60).default(0) });
export const Idempotent = z.object({ "idempotency-key": z.string().min(1).max(255).optional() });
export const Resuming = z.object({
  "last-event-id": z
    .string()
    .regex(/^((\w+_)?\d{1,9})?$/, "must be the id of an earlier event")
    .optional(),
});

const VISIBLE = /[^\s\p{Cf}\p{Cc}]/u;

/** Trimmed text with something to read in it. */
export function text(maxLength: number) {
  return z
    .string()
    .trim()
    .max(maxLength, { error: `is over the limit of ${maxLength} characters`, abort: true })
    .min(1, { error: "is empty", abort: true })
    .refine((value) => VISIBLE.test(value), "is empty");
}

/** Text that the planner will read, and so normalise. */
export const prose = (maxLength: number) => withinLimit(maxLength, text(maxLength));

export const CallbackUrl = z
  .url({ protocol: /^https?$/, error: "must be an http:// or https:// URL" })
  .max(2000);
