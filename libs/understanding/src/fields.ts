import type { TripInput } from "@tripmate/contracts";
import { formatDate, monthOf } from "@tripmate/travel/calendar";
import { isKind } from "@tripmate/travel/interests";
import { tidy } from "@tripmate/travel/parse/text";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { assume } from "./assumptions.ts";
import { isProminent, lookUpPlaces, lookUpSights, type ReadingTools } from "./places/atlas.ts";
import { locateSight, originClaim, placesIn, stopClaim, unknownPlace } from "./places/claims.ts";
import { locate, locateTogether, type Lookup } from "./places/locate.ts";
import { styleNamed, styleOfStars } from "./rules/vocabulary.ts";
import { unread, type Claim, type Setting, type Statement } from "./statement.ts";

type PlaceInput = NonNullable<TripInput["destinations"]>[number];

const nameOf = (input: PlaceInput) => (typeof input === "string" ? input : input.name);

/** A field is quoted as "name: value". */
function stated(field: string, value: string | number, claim: Claim): Statement {
  return { ...claim, quote: `${field}: ${value}`, offset: null };
}

async function lookUp(inputs: readonly PlaceInput[], tools: ReadingTools): Promise<Lookup[]> {
  const countryOf = (input: PlaceInput) => (typeof input === "string" ? null : input.country);
  // The atlas gives few matches for a bare name, so a country is also sent as its qualifier.
  const spellings = (input: PlaceInput) => [
    tidy(nameOf(input)),
    `${tidy(nameOf(input))}, ${countryOf(input) ?? ""}`,
  ];
  const atlas = await lookUpPlaces(tools, inputs.flatMap(spellings), true);
  return inputs.map((input) => {
    const found = spellings(input).map((spelling) =>
      (atlas.get(spelling)?.matches ?? []).filter(
        ({ country }) => country === (countryOf(input) ?? country),
      ),
    );
    return { text: nameOf(input), matches: found.find((matches) => matches.length > 0) ?? [] };
  });
}

async function placeFields(
  trip: TripInput,
  setting: Setting,
  tools: ReadingTools,
): Promise<Statement[]> {
  const inputs = trip.destinations ?? [];
  const stops = locateTogether(await lookUp(inputs, tools), []);
  const near = inputs.length > 0 ? stops.flatMap((stop) => stop?.place ?? []) : placesIn(setting);
  const statements = inputs.map((input, index) => {
    const count = typeof input === "string" ? null : input.nights;
    const claim = stopClaim(nameOf(input), stops[index] ?? null, {
      stay: count ? { count, unit: "nights" } : null,
      only: true,
    });
    return stated(
      "destinations",
      count ? `${nameOf(input)}, ${count} nights` : nameOf(input),
      claim,
    );
  });
  if (trip.keep_order)
    statements.push(
      stated("keep_order", "true", {
        kind: "order",
        names: near.map(({ name }) => name),
        anchor: null,
      }),
    );
  for (const start of await lookUp(trip.origin ? [trip.origin] : [], tools)) {
    statements.push(stated("origin", start.text, originClaim(start.text, locate(start))));
  }
  for (const end of await lookUp(trip.return_from ? [trip.return_from] : [], tools)) {
    const place = locate(end, near)?.place;
    statements.push(
      stated(
        "return_from",
        end.text,
        place ? { kind: "return_from", place } : unknownPlace(end.text, "stop"),
      ),
    );
  }
  for (const { text, matches } of await lookUp(trip.avoid ?? [], tools)) {
    const place = isKind(text)
      ? null
      : (locate({ text, matches: matches.filter(isProminent) }, near)?.place ?? null);
    statements.push(stated("avoid", text, { kind: "avoid", name: place?.name ?? text, place }));
  }
  const guide = await lookUpSights(tools, trip.must_see ?? []);
  for (const name of trip.must_see ?? []) {
    const sight = await locateSight(name, guide.get(name) ?? [], near, tools);
    statements.push(stated("must_see", name, { kind: "sight", ...sight, when: null, part: null }));
  }
  return statements;
}

/** Dates in `trip` are used as given. Of start, end and length, two settle the third. */
function timingFields(
  { start_date = null, end_date = null, days }: TripInput,
  { today, requirements }: Setting,
): Statement[] {
  const length = days ? [stated("days", days, { kind: "length", days })] : [];
  const anchor = start_date ?? end_date;
  if (!anchor) return length;
  const read = lastOf(requirements, "dates")?.start;
  const kept = days
    ? new Date(Date.parse(anchor) - (days - 1) * 86_400_000).toISOString().slice(0, 10)
    : read && read <= anchor
      ? read
      : null;
  const notes = assume(
    "Dates",
    anchor < today ? `${formatDate(anchor)} has passed, and is used as given.` : null,
  );
  const start = start_date ?? kept;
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
  const size = travellers ?? (adults ?? (read ? read.travellers - read.children : 1)) + ages.length;
  const children = child_ages ? ages.length : size - (adults ?? size);
  const quote = ages.length > 0 ? `${size}, with children aged ${ages.join(", ")}` : size;
  return [
    stated("travellers", quote, { kind: "party", travellers: size, children, child_ages: ages }),
  ];
}

function termFields(trip: TripInput, setting: Setting): Statement[] {
  const { budget, booked } = trip;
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
  const stopCalled = (name: string) =>
    allOf(setting.requirements, "stop").find((stop) => stop.name === name)?.name ?? name;
  return [
    ...one("budget", budget && `${budget.amount} ${budget.currency ?? ""}`.trim(), () => ({
      kind: "budget",
      amount: budget?.amount ?? 0,
      currency: budget?.currency ?? null,
      scope: budget?.scope ?? "total",
      daily: false,
    })),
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
      stated("events", `${name}, ${date}`, {
        kind: "event",
        name,
        when: { date },
        time,
        part: null,
        stop: place ? stopCalled(place) : null,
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
    ...termFields(trip, setting),
  ];
}
