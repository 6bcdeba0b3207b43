import type { TripInput } from "@tripmate/contracts";
import { addDays, formatDate, monthOf } from "@tripmate/travel/calendar";
import { lastOf } from "@tripmate/travel/requirements";
import { assume } from "@tripmate/reading/assumptions";
import { stated } from "./quote.ts";
import type { ReadingTools } from "@tripmate/reading/places/atlas";
import { placeFields } from "./places.ts";
import { allowanceNamed } from "@tripmate/reading/rules/allowances";
import { cuisineNamed } from "@tripmate/reading/rules/cuisine-names";
import { styleNamed, styleOfStars } from "@tripmate/reading/rules/vocabulary";
import { unread, type Claim, type Setting, type Statement } from "@tripmate/reading/statement";

/** Dates in `trip` are used as given. Of start, end and length, two settle the third. */
function timingFields(
  { start_date = null, end_date = null, days }: TripInput,
  { today, requirements }: Setting,
): Statement[] {
  const length = days ? [stated("days", days, { kind: "length", days })] : [];
  const anchor = start_date ?? end_date;
  if (!anchor) return length;
  const read = lastOf(requirements, "dates")?.start;
  const readStart = read && read <= anchor ? read : null;
  const notes = assume(
    "Dates",
    anchor < today ? `${formatDate(anchor)} has passed, and is used as given.` : null,
  );
  const start = start_date ?? (days ? addDays(anchor, 1 - days) : readStart);
  const dates: Claim = {
    kind: "dates",
    start,
    end: end_date,
    month: monthOf(start ?? anchor),
    notes,
  };
  return [...length, stated("dates", [start_date, end_date].filter(Boolean).join(" to "), dates)];
}

function partyFields(
  { travellers, adults, child_ages }: TripInput,
  { requirements }: Setting,
): Statement[] {
  if (!travellers && !adults && !child_ages?.length) return [];
  const ages = child_ages ?? [];
  const read = lastOf(requirements, "party");
  const readAdults = read ? read.travellers - read.children : 1;
  const size = travellers ?? (adults ?? readAdults) + ages.length;
  const children = child_ages ? ages.length : size - (adults ?? size);
  const quote = ages.length > 0 ? `${size}, with children aged ${ages.join(", ")}` : size;
  return [
    stated("travellers", quote, { kind: "party", travellers: size, children, child_ages: ages }),
  ];
}

function budgetField({ budget }: TripInput): Statement[] {
  if (!budget) return [];
  const { amount } = budget;
  const currency = budget.currency ?? null;
  const scope = budget.scope ?? "total";
  const quote = currency ? `${amount} ${currency}` : amount;
  return [stated("budget", quote, { kind: "budget", amount, currency, scope, daily: false })];
}

function termFields(trip: TripInput): Statement[] {
  const { budget, booked, stay } = trip;
  const one = <Value extends string | number>(
    field: string,
    value: Value | null | undefined,
    claim: (value: Value) => Claim,
  ) => (value ? [stated(field, value, claim(value))] : []);
  const each = <Value extends string>(
    field: string,
    values: Value[] | null | undefined,
    claim: (value: Value) => Claim,
  ) => (values ?? []).flatMap((value) => one(field, value, claim));
  return [
    ...budgetField(trip),
    ...each("budget.excludes", budget?.excludes, (cost) => ({ kind: "budget_excludes", cost })),
    ...one("style", trip.style, (name) => {
      const style = styleNamed(name);
      return style
        ? { kind: "style", style, name }
        : { ...unread("It is not budget, mid-range or luxury.", "style"), name };
    }),
    ...one("rooms", trip.rooms, (count) => ({ kind: "rooms", count })),
    ...one("hotel", trip.hotel, (name) => ({ kind: "stay", name, stop: null })),
    ...one("hotel_stars", trip.hotel_stars, (stars) => ({
      kind: "hotel_class",
      stars,
      style: styleOfStars(stars),
    })),
    ...one("stay.room_type", stay?.room_type, (room_type) => ({ kind: "room_type", room_type })),
    ...each("stay.must_allow", stay?.must_allow, (name) => ({
      kind: "must_allow",
      name: allowanceNamed(name),
    })),
    ...each("cuisines", trip.cuisines, (name) => ({ kind: "cuisine", name: cuisineNamed(name) })),
    ...one("cabin", trip.cabin, (cabin) => ({ kind: "cabin", cabin })),
    ...one("mode", trip.mode, (mode) => ({ kind: "mode", mode, wanted: true })),
    ...each("avoid_modes", trip.avoid_modes, (mode) => ({ kind: "mode", mode, wanted: false })),
    ...each(
      "booked",
      (["flights", "stays"] as const).filter((what) => booked?.[what]),
      (what) => ({ kind: "booked", what }),
    ),
    ...one("booked.arrives", booked?.arrives, (time) => ({ kind: "arrival", time })),
    ...one("booked.departs", booked?.departs, (time) => ({ kind: "departure", time })),
    ...(trip.events ?? []).map(({ name, date, time = null, place }) =>
      stated("events", [name, date, time, place].filter(Boolean).join(", "), {
        kind: "event",
        name,
        when: { date },
        time,
        part: null,
        stop: place || null,
      }),
    ),
    ...each("needs", trip.needs, (name) => ({ kind: "need", name })),
    ...each("preferences", trip.preferences, (name) => ({ kind: "interest", name })),
    ...one("pace", trip.pace, (pace) => ({ kind: "pace", pace })),
    ...one("purpose", trip.purpose, (name) => ({ kind: "purpose", name })),
  ];
}

/** What a request's structured fields state. */
export async function readFields(
  trip: TripInput,
  setting: Setting,
  tools: ReadingTools,
): Promise<Statement[]> {
  const places = await placeFields(trip, setting, tools);
  return [
    ...places,
    ...timingFields(trip, setting),
    ...partyFields(trip, setting),
    ...termFields(trip),
  ];
}
