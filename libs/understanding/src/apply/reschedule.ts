// Resolves the claims that change the trip's dates, its length or the nights at a stop.
import type { Place } from "@tripmate/contracts";
import { addDays, addMonths, isoDate, monthOf } from "@tripmate/travel/calendar";
import { upcoming } from "@tripmate/travel/parse/periods";
import { isAtOrIn } from "@tripmate/travel/places";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { sum } from "@tripmate/travel/sum";
import { unread, type Setting, type Unquoted } from "@tripmate/reading/statement";
import type { IsNew } from "./ledger.ts";
import { NO_DRAFT, timingOf, type ClaimOf } from "./relative.ts";

const SHORTEST_MONTH_DAYS = 28;

function nightsAt(area: Place, { requirements, draft }: Setting, isNew: IsNew): number | null {
  const restated = allOf(requirements, "stop").find(
    (stop) => isNew(stop) && stop.name === area.name,
  )?.stay;
  const stops =
    draft?.brief.stops.filter(
      ({ place, destination }) => isAtOrIn(area, place) || destination === area.name,
    ) ?? [];
  return restated?.count ?? (stops.length > 0 ? sum(stops.map(({ nights }) => nights)) : null);
}

function stayOfNights(place: Place, count: number): Unquoted {
  if (count < 1) return unread("Each stop needs a night. Drop the stop instead.");
  return { kind: "stop", name: place.name, place, stay: { count, unit: "nights" } };
}

export function lengthen(
  { days: change, stop, keepsTotal }: ClaimOf<"lengthen">,
  setting: Setting,
  isNew: IsNew,
): Unquoted[] {
  const { days } = timingOf(setting);
  if (days === null) return [NO_DRAFT];
  if (days + change < 1) return [unread("The trip needs at least one day.")];
  const length: Unquoted = { kind: "length", days: days + change };
  if (!stop) return [length];
  const nights = nightsAt(stop, setting, isNew) ?? 0;
  const isWholeTrip = nights === (setting.draft?.brief.days ?? 0) - 1;
  if (isWholeTrip) return [length];
  const stay = stayOfNights(stop, nights + change);
  return keepsTotal || stay.kind === "other" ? [stay] : [length, stay];
}

/** Gives a stop the nights that the other stops leave. */
export function giveRest({ stop }: ClaimOf<"rest_to">, setting: Setting, isNew: IsNew): Unquoted[] {
  if (!setting.draft) return [];
  const dropped = allOf(setting.requirements, "avoid").flatMap((one) => (one.stop ? [] : one.name));
  const others = setting.draft.brief.stops.filter(
    ({ place }) => !isAtOrIn(stop, place) && !dropped.includes(place.name),
  );
  const elsewhere = sum(others.map(({ place }) => nightsAt(place, setting, isNew) ?? 0));
  const nightsInAll = (timingOf(setting).days ?? 0) - 1;
  return [stayOfNights(stop, nightsInAll - elsewhere)];
}

/** A dated trip that moves to another month keeps its day. */
function sameDayIn(month: number, date: string, today: string): string {
  const day = Number(date.slice(8));
  return upcoming(
    today,
    (year) => isoDate(year, month, day) ?? isoDate(year, month, SHORTEST_MONTH_DAYS) ?? date,
  );
}

/** New dates keep whichever of the old start and length they do not replace. */
export function redate(claim: ClaimOf<"dates">, setting: Setting, isNew: IsNew): Unquoted[] {
  const old = lastOf(setting.requirements, "dates");
  const { start, days } = timingOf(setting);
  const sameText = old && isNew(old);
  if (claim.end && !claim.start && start) {
    return claim.end < start
      ? [unread("That end date is before the trip starts.")]
      : [{ ...claim, start, month: monthOf(start) }];
  }
  const namesNoDay = !claim.start && !claim.end;
  if (sameText && namesNoDay) return [];
  if (namesNoDay && claim.month && start && setting.draft) {
    const moved = sameDayIn(claim.month, start, setting.today);
    return redate({ ...claim, start: moved }, setting, isNew);
  }
  if (!claim.start || claim.end || !old?.end) return [claim];
  if (sameText) return [{ ...claim, end: old.end }];
  return [days && old.start ? { ...claim, end: addDays(claim.start, days - 1) } : claim];
}

export function shift(
  { days, months }: ClaimOf<"shift">,
  setting: Setting,
  isNew: IsNew,
): Unquoted[] {
  const from = timingOf(setting).start;
  if (!from) return [unread("The trip has no dates to move. Give a start date.")];
  const start = months ? addMonths(from, months) : addDays(from, days);
  if (start < setting.today) return [unread("That would start the trip in the past.")];
  return redate({ kind: "dates", start, end: null, month: monthOf(start) }, setting, isNew);
}
