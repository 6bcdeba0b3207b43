import type { TripInput } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { formatDate, monthOf } from "@tripmate/travel/calendar";
import { tidy } from "@tripmate/travel/parse/text";
import { assume, withdraw, type Topic } from "./assumptions.ts";
import { lookUpPlaces } from "./atlas.ts";
import { reconcileLength } from "./length.ts";
import { distinctPlaces, locate, locateTogether, type Lookup } from "./locate.ts";
import type { Reading } from "./reading.ts";

type PlaceInput = NonNullable<TripInput["origin"]>;

async function lookUp(
  inputs: readonly PlaceInput[],
  tools: Tools<"find_places">,
): Promise<Lookup[]> {
  const names = inputs.map((input) =>
    typeof input === "string" ? { name: input, country: null } : input,
  );
  // The atlas gives few matches for a bare name, so a country is also sent as its qualifier.
  const spellings = names.map(({ name, country }) =>
    country ? [tidy(name), `${tidy(name)}, ${country}`] : [tidy(name)],
  );
  const atlas = await lookUpPlaces(tools, spellings.flat());
  return names.map(({ name, country }, index) => {
    const found = (spellings[index] ?? []).map((spelling) =>
      (atlas.get(spelling) ?? []).filter((place) => !country || place.country === country),
    );
    return { text: name, matches: found.find((matches) => matches.length > 0) ?? [] };
  });
}

function replace(
  reading: Reading,
  topic: Topic,
  fields: Partial<Reading>,
  ...notes: (string | null)[]
): Reading {
  const assumptions = [...withdraw(reading.assumptions, [topic]), ...assume(topic, ...notes)];
  return { ...reading, ...fields, assumptions };
}

async function overridePlaces(
  reading: Reading,
  trip: TripInput,
  tools: Tools<"find_places">,
): Promise<Reading> {
  const stops = trip.destinations ?? [];
  const lookups = await lookUp(trip.origin ? [...stops, trip.origin] : stops, tools);
  const start = lookups[stops.length];
  let result = reading;
  if (start) {
    const { note, ...origin } = locate(start);
    result = replace(result, "Origin", { origin }, note);
  }
  if (stops.length === 0) return result;
  const located = distinctPlaces(locateTogether(lookups.slice(0, stops.length)));
  const destinations = located.map(({ name, place }) => ({ name, place, days: null }));
  return replace(result, "Destination", { destinations }, ...located.map(({ note }) => note));
}

/** Of start, end and length, two settle the third, so what was read gives way to what was set. */
function overrideTiming(reading: Reading, trip: TripInput, today: string): Reading {
  const { start_date = null, end_date = null, days = null } = trip;
  let result = days ? replace(reading, "Length", { days, end_date: null }) : reading;
  const anchor = start_date ?? end_date;
  if (!anchor) return result;
  const readStart =
    !days && reading.start_date && reading.start_date <= anchor ? reading.start_date : null;
  const start = start_date ?? readStart;
  if (start && end_date) result = replace(result, "Length", { days: null });
  const passed = anchor < today ? `${formatDate(anchor)} has passed, and is used as given.` : null;
  return replace(
    result,
    "Dates",
    { start_date: start, end_date, month: monthOf(start ?? anchor) },
    passed,
  );
}

/** Lays each field that the caller set over what was read from the query. */
export async function applyOverrides(
  reading: Reading,
  trip: TripInput,
  today: string,
  tools: Tools<"find_places">,
): Promise<Reading> {
  let result = overrideTiming(await overridePlaces(reading, trip, tools), trip, today);
  if (trip.travellers) result = replace(result, "Party", { travellers: trip.travellers });
  if (trip.budget) {
    const { amount, currency = null, scope } = trip.budget;
    result = replace(result, "Budget", {
      budget: { amount, currency, scope: scope ?? "total" },
      dailyBudget: false,
    });
  }
  const tastes = {
    purpose: trip.purpose ?? result.purpose,
    style: trip.style ?? result.style,
    preferences: trip.preferences ?? result.preferences,
  };
  return reconcileLength({ ...result, ...tastes }, today);
}
