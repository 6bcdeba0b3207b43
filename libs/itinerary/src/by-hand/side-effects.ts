// What followed from an edit without being asked for. Whoever edits by hand expects nothing else to move.
import type { Leg, Money, Plan } from "@tripmate/contracts";
import { activitiesIn, stopsIn, type DraftActivity } from "@tripmate/travel/edits/parts";
import { isQuoted, type Chosen } from "@tripmate/travel/render/choice-lines";
import { inMoney } from "@tripmate/travel/render/measures";

const isSameMoney = (a: Money, b: Money) => a.amount === b.amount && a.currency === b.currency;

/** For something that is booked by the date, when its dates have changed. */
function requoting(what: string, was: Chosen, now: Chosen): string[] {
  if (isQuoted(was) && !isQuoted(now)) {
    return [`No supplier quotes ${what} for the new dates, so its cost is now an estimate.`];
  }
  if (!was.price || !now.price || !now.option_id || was.name !== now.name) return [];
  if (isSameMoney(was.price, now.price)) return [];
  return [
    `For the new dates, ${what} is quoted at ${inMoney(now.price)}, not ${inMoney(was.price)}.`,
  ];
}

function isPicked({ from, to }: Leg, { requirements = [] }: Plan): boolean {
  return requirements.some(
    ({ kind, status, quote }) =>
      kind === "journey" && status === "met" && quote.includes(`from ${from} to ${to}`),
  );
}

function journeyEffects(now: Leg, before: Plan, after: Plan): string[] {
  const was = before.flights.find(({ from, to }) => from === now.from && to === now.to);
  if (!was || was.day === now.day) return [];
  const what = `the journey from ${now.from} to ${now.to}`;
  const isAnother = now.name && (now.name !== was.name || now.departs !== was.departs);
  return isAnother && !isPicked(now, after)
    ? [`On its new day, ${what} is ${now.name ?? ""}, at ${now.departs ?? ""}.`]
    : requoting(what, was, now);
}

function stayEffects(before: Plan, after: Plan): string[] {
  return after.stays.flatMap((now) => {
    const was = before.stays.find(({ place }) => place === now.place);
    const hasOtherDates = was && (was.first_day !== now.first_day || was.nights !== now.nights);
    return hasOtherDates ? requoting(`the stay in ${now.place}`, was, now) : [];
  });
}

/** A day counted at its stop stays the same when the whole stop moves. */
function dayAtStop({ day, place }: DraftActivity, plan: Plan): number {
  const stop = stopsIn(plan).find((one) => one.place === place);
  const offset = day - (stop?.first_day ?? 1);
  return offset === stop?.days ? Infinity : offset;
}

function sightEffects(before: Plan, after: Plan): string[] {
  const earlier = activitiesIn(before);
  const moves = (after.requirements ?? []).filter(({ kind }) => kind === "sight");
  return activitiesIn(after).flatMap((now) => {
    if (now.kind !== "sight" || moves.some(({ quote }) => quote.includes(now.name))) return [];
    const was = earlier.find(({ name, place }) => name === now.name && place === now.place);
    const hasMoved = was && dayAtStop(was, before) !== dayAtStop(now, after);
    return hasMoved ? [`${now.name} is now on day ${now.day}.`] : [];
  });
}

export function sideEffects(before: Plan, after: Plan): string[] {
  return [
    ...after.flights.flatMap((leg) => journeyEffects(leg, before, after)),
    ...stayEffects(before, after),
    ...sightEffects(before, after),
  ];
}
