import type { Plan } from "@tripmate/contracts";
import { isByHand } from "@tripmate/travel/edits/in-force";
import { asChange } from "@tripmate/travel/edits/words";
import { formatMoney } from "@tripmate/travel/money";
import { mentions } from "@tripmate/travel/names";
import { listed } from "@tripmate/travel/render/text";
import { sightsOn } from "@tripmate/travel/sights";
import { sideEffects } from "./by-hand/side-effects.ts";

const MAX_NAMES = 8;

function shortList(names: string[]): string {
  const hidden = names.length - MAX_NAMES;
  return listed([...names.slice(0, MAX_NAMES), ...(hidden > 0 ? [`${hidden} more`] : [])]);
}

/** The sights that `plan` has and `other` lacks, at the stops that both have. */
function sightsOnlyIn(plan: Plan, other: Plan): string[] {
  const shared = plan.days.filter(({ place }) => other.days.some((day) => day.place === place));
  const others = other.days.flatMap(sightsOn).map(({ name }) => name);
  const own = shared.flatMap(sightsOn).map(({ name }) => name);
  return own.filter((name) => !others.includes(name));
}

function budgetChanges({ budget: before }: Plan, { budget: after }: Plan): string[] {
  if (!before || !after) return [];
  const was = formatMoney(before.total, before.currency);
  const now = formatMoney(after.total, after.currency);
  const restyled = after.style && after.style !== before.style;
  return [
    ...(restyled ? [`The trip is now costed in ${after.style} style.`] : []),
    ...(was === now ? [] : [`The total goes from ${was} to ${now}.`]),
  ];
}

/**
 * What the feedback asked for, then what followed from it. A hotel that was replaced is not named
 * again, so that nobody books it from the final plan.
 */
export function listChanges(asked: readonly string[], before: Plan, after: Plan): string[] {
  const swaps = after.stays.flatMap((now) => {
    const was = before.stays.find(({ place }) => place === now.place);
    return was && was.name !== now.name && now.nights > 0 ? { was, now } : [];
  });
  const namesOldHotel = (text: string): boolean =>
    swaps.some(
      ({ was, now }) =>
        was.kind === "hotel" && mentions(text, was.name) && !mentions(text, now.name),
    );
  const edits = after.requirements?.filter(isByHand) ?? [];
  const failed = edits
    .filter(({ status }) => status === "unmet")
    .map(({ quote }) => asChange(quote));
  const said = asked.filter((text) => !failed.includes(text) && !namesOldHotel(text));
  const unsaid = (name: string): boolean => !said.some((text) => mentions(text, name));
  const added = sightsOnlyIn(after, before).filter(unsaid);
  const dropped = sightsOnlyIn(before, after).filter(unsaid);
  return [
    ...said,
    ...swaps
      .filter(({ now }) => unsaid(now.name))
      .map(({ now }) => `The stay in ${now.place} is now ${now.name}.`),
    ...(edits.length > 0 ? sideEffects(before, after) : []),
    ...(added.length > 0 ? [`Newly planned: ${shortList(added)}.`] : []),
    ...(dropped.length > 0 ? [`No longer planned: ${shortList(dropped)}.`] : []),
    ...budgetChanges(before, after),
  ];
}
