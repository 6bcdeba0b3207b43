import { z } from "zod";
import { Paging, text } from "./route.ts";

export const MOST_CSV_ROWS = 5000;

const WORD_OR_NOTHING = /^$|[\p{L}\p{N}\p{Extended_Pictographic}]/u;
const NOT_A_MOMENT =
  "must be a date such as 2031-05-04, or an instant such as 2031-05-04T09:00:00Z. In a URL, write + as %2B";

const Moment = z.union([z.iso.date(), z.iso.datetime({ offset: true })], NOT_A_MOMENT);
const MetadataPair = text(4096).regex(/:/, "must be KEY:VALUE, such as team:sales");

export const Period = z.object({
  created_after: Moment.optional().describe("From this moment on. A date is its start, in UTC"),
  created_before: Moment.optional().describe("Up to this moment, which is left out"),
});
export type Period = z.infer<typeof Period>;

/** What both lists can be narrowed by. Each is about the run. */
const RunSearch = z.object({
  q: z
    .string()
    .trim()
    .max(200, "is over the limit of 200 characters")
    .refine((words) => WORD_OR_NOTHING.test(words), "has no word in it")
    .optional()
    .describe("Words, all of which must match"),
  requester: text(200).optional().describe("A requester's id"),
  ...Period.shape,
  metadata: z
    .union([MetadataPair, z.array(MetadataPair).max(10)], "must be KEY:VALUE, up to 10 times")
    .optional()
    .describe("KEY:VALUE. Repeat it for more, all of which must match"),
});
export type RunSearch = z.infer<typeof RunSearch>;

export const ListQuery = Paging.extend({
  external_id: text(200).optional(),
  ...RunSearch.shape,
  format: z
    .enum(["json", "csv"])
    .optional()
    .describe(`\`csv\` gives every page at once, and refuses more than ${MOST_CSV_ROWS} rows`),
});
