// What the resolvers of claims share.
import { asAsked } from "@tripmate/travel/early-start";
import { outlineOf } from "@tripmate/reading/outline";
import { unread, type Claim, type Setting } from "@tripmate/reading/statement";

export type ClaimOf<Kind> = Extract<Claim, { kind: Kind }>;

export const NO_DRAFT = unread("There is nothing yet for it to change.");

/** The trip's timing as this text has left it so far. */
export function timingOf({ requirements, draft }: Setting) {
  const { start, days } = outlineOf(requirements);
  const planned = draft && asAsked(draft.brief);
  return {
    start: start ?? planned?.start_date ?? null,
    days: days ?? planned?.days ?? null,
  };
}
