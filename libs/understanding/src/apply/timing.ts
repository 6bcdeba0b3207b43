// The length, the dates and the stops' nights each settle the others, so they are made to agree.
import type { Requirement } from "@tripmate/contracts";
import { formatDate } from "@tripmate/travel/calendar";
import { contains } from "@tripmate/travel/places";
import { counted } from "@tripmate/travel/render/text";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { sum } from "@tripmate/travel/sum";
import { assume } from "@tripmate/reading/assumptions";
import { daysOfStays, outlineOf, type AskedStop } from "@tripmate/reading/outline";
import type { IsNew } from "./ledger.ts";
import { retired } from "./merge.ts";

function swap(list: Requirement[], old: Requirement, ...fresh: Requirement[]): Requirement[] {
  return list.flatMap((one) => (one === old ? fresh : one));
}

/** The time at a trip's only stop, or in the area that holds them all, is the trip's length. */
function stayAsLength(list: Requirement[], isNew: IsNew): Requirement[] {
  const stops = allOf(list, "stop").filter(({ place }) => place);
  const holdsAll = ({ place: area }: AskedStop) =>
    stops.every(({ place }) => area && place && (place === area || contains(area, place)));
  const whole = stops.find((stop) => stop.stay && isNew(stop) && holdsAll(stop));
  const length = lastOf(list, "length");
  if (!whole?.stay || (length && isNew(length))) return list;
  const { quote, source, offset, stay } = whole;
  const inNights = stay.unit === "nights";
  const fresh: Requirement = {
    kind: "length",
    days: stay.count + Number(inNights),
    slack: Number(!inNights),
    quote,
    source,
    offset,
  };
  const rest = swap(list, whole, { ...whole, stay: null }, fresh);
  return length ? swap(rest, length, ...retired(length, fresh)) : rest;
}

/** Makes the length or the dates give way to `days`, which `by` calls for. */
function giveWay(list: Requirement[], days: number, by: Requirement, isNew: IsNew): Requirement[] {
  return list.flatMap((one): Requirement | Requirement[] => {
    if (one === by) return one;
    if (one.kind === "dates" && one.start && one.end && !isNew(one)) {
      // Only the start still holds, so it cannot keep the words that gave both ends.
      const start = { ...one, end: null, quote: `from ${formatDate(one.start)}`, offset: null };
      return [start, ...retired(one, by)];
    }
    if (one.kind !== "length" || one.days === days) return one;
    if (!isNew(one)) return retired(one, by);
    const extra = days - one.days;
    if (extra > 0 && extra <= (one.slack ?? 0)) {
      const note = `"${one.quote}" is taken as ${days} days, to agree with "${by.quote}".`;
      return { ...one, days, notes: assume("Length", note) };
    }
    return { ...one, choices: [one.quote, by.kind === "dates" ? by.quote : counted(days, "day")] };
  });
}

function lengthAgainstDates(list: Requirement[], isNew: IsNew): Requirement[] {
  const length = lastOf(list, "length");
  const dates = lastOf(list, "dates");
  const span = outlineOf(list).days;
  if (!length || !dates || span === null || span === length.days) return list;
  if (isNew(dates)) return giveWay(list, span, dates, isNew);
  return isNew(length) ? giveWay(list, length.days, length, isNew) : list;
}

function staysAgainstLength(list: Requirement[], isNew: IsNew): Requirement[] {
  const { days, destinations } = outlineOf(list);
  const timed = allOf(list, "stop").filter(
    (stop) => stop.stay && (stop.within || destinations.includes(stop)),
  );
  const inAll = daysOfStays(destinations);
  const fewestNights = sum(
    [...new Set([...destinations, ...timed])].map(({ stay }) => stay?.count ?? 1),
  );
  const countsDays = destinations.at(-1)?.stay?.unit === "days";
  const fits =
    inAll === null
      ? fewestNights <= (days ?? Infinity)
      : inAll === days || (countsDays && inAll + 1 === days);
  const cause = list.findLast(
    (one) => isNew(one) && ["length", "dates", "stop", "avoid"].includes(one.kind),
  );
  if (fits || !cause || timed.length === 0) return list;

  const older = timed.filter((stop) => !isNew(stop));
  if (older.length === 0) {
    return inAll === null ? list : giveWay(list, inAll, timed.at(-1) ?? cause, isNew);
  }
  const untimed = (stop: AskedStop): AskedStop => ({
    ...stop,
    stay: null,
    quote: stop.name,
    // The edit was of its nights alone.
    source: stop.source === "edit" ? cause.source : stop.source,
    offset: null,
  });
  return older.reduce(
    (rest, stop) => swap(rest, stop, untimed(stop), ...retired(stop, cause)),
    list,
  );
}

/** What an earlier text said gives way. A clash within one text is left for the checks to show. */
export function reconcileTiming(list: Requirement[], isNew: IsNew): Requirement[] {
  const withLength = stayAsLength(list, isNew);
  const withDatesAgreed = lengthAgainstDates(withLength, isNew);
  return staysAgainstLength(withDatesAgreed, isNew);
}
