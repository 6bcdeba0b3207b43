// What an approver can change by hand. Each edit names a part of the draft.
import { z } from "zod";
import { text } from "./api/route.ts";
import { PartOfDay } from "./requirements.ts";
import { TRIP_LIMITS } from "./trip.ts";

export const MAX_EDITS = 50;

const Name = text(300);
const upTo = (most: number) =>
  z.int("must be a whole number").min(1, "must be at least 1").max(most, `must be at most ${most}`);

const OfAlternative = {
  name: Name.describe("Of one of its `alternatives`"),
  option_id: Name.optional().describe("Needed only when two alternatives have that name"),
};
const OfActivity = {
  name: Name,
  place: Name.optional().describe("Needed only when two stops have an activity of that name"),
};

export const Edit = z
  .discriminatedUnion(
    "kind",
    [
      z.strictObject({ kind: z.literal("journey"), from: Name, to: Name, ...OfAlternative }),
      z.strictObject({ kind: z.literal("stay"), place: Name, ...OfAlternative }),
      z.strictObject({
        kind: z.literal("move"),
        ...OfActivity,
        day: upTo(TRIP_LIMITS.days).describe("Counted in the edited plan, with its new nights"),
        part: PartOfDay.optional(),
      }),
      z.strictObject({ kind: z.literal("remove"), ...OfActivity }),
      z.strictObject({
        kind: z.literal("nights"),
        place: Name,
        nights: upTo(TRIP_LIMITS.days - 1),
      }),
    ],
    "must be journey, stay, move, remove or nights",
  )
  .meta({ id: "Edit" });
export type Edit = z.infer<typeof Edit>;
export type EditOf<Kind extends Edit["kind"]> = Extract<Edit, { kind: Kind }>;

/** The length is checked first, so that a long list is refused for that alone. */
export const Edits = z.preprocess((list: Edit[], context) => {
  if (!Array.isArray(list) || list.length <= MAX_EDITS) return list;
  context.addIssue({ code: "custom", message: `is over the limit of ${MAX_EDITS} edits` });
  return z.NEVER;
}, z.array(Edit, "must be a list of edits").max(MAX_EDITS));

/** What a decision with edits has, beside its feedback. */
export const Editing = z.object({
  edits: z.array(Edit).optional().describe("As they were sent"),
  edits_in_words: z.array(z.string()).optional(),
  preview_hash: z.string().optional().describe("Of the plan that the approver saw them make"),
});
export type Editing = z.infer<typeof Editing>;
