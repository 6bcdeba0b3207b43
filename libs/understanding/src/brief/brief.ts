import {
  TRIP_LIMITS,
  type Brief,
  type Requirement,
  type Stop,
  type TravelPolicy,
  type Wishes,
} from "@tripmate/contracts";
import { bookingsOf } from "@tripmate/travel/bookings";
import { addDays, monthOf } from "@tripmate/travel/calendar";
import { asAsked, daysShort, startingEarlier } from "@tripmate/travel/early-start";
import { isByHand } from "@tripmate/travel/edits/in-force";
import { hasPhrase } from "@tripmate/travel/parse/text";
import { allOf } from "@tripmate/travel/requirements";
import { outlineOf } from "@tripmate/reading/outline";
import { READING_TOOLS } from "@tripmate/reading/places/atlas";
import type { PriceTools } from "./prices.ts";
import { blanksIn } from "./assumptions.ts";
import type { StopTools } from "./candidates.ts";
import { limitsPassed, placesLeftOut } from "./gaps.ts";
import { settleMoney } from "./money.ts";
import { orderStops } from "./order.ts";
import { settleOrigin } from "./origin.ts";
import { underPolicy } from "./policy.ts";
import { shareDays } from "./share-days.ts";
import { settleStyle } from "./style.ts";
import { settleDays, startForEvents } from "./timing.ts";
import { proposeStops, stopsAsNamed } from "./proposed-stops.ts";
import { findRoutes, routesCutShort, withUsualLengths } from "./touring.ts";

export const BRIEF_TOOLS = [
  ...READING_TOOLS,
  "list_cities",
  "suggest_destinations",
  "get_route",
  "get_price_level",
  "get_exchange_rate",
] as const;

export type BriefTools = StopTools & PriceTools;

/** What was understood, the day on which it was said, and the policy that it falls under. */
export type Asked = Pick<Brief, "requirements" | "wants_trip" | "language"> & {
  today: string;
  policy?: TravelPolicy | undefined;
};

/** Of words alone. A stay with no stop of its own goes to the one in its name, or the first. */
function wishesOf(all: readonly Requirement[], stops: readonly Stop[]): Wishes {
  const requirements = all.filter((one) => !isByHand(one));
  const names = stops.map(({ place }) => place.name);
  return {
    include: allOf(requirements, "sight").map(({ name }) => name),
    avoid: allOf(requirements, "avoid").map(({ name }) => name),
    stays: allOf(requirements, "stay").flatMap(({ name, stop }) => {
      const place = stop ?? names.find((other) => hasPhrase(name, other)) ?? names[0];
      return place && names.includes(place) ? [{ place, name }] : [];
    }),
    notes: allOf(requirements, "wish").map(({ quote }) => quote),
  };
}

/**
 * Makes requirements concrete, and names each blank that it fills. What was chosen for `draft`
 * stays unless a requirement moves it. A trip with no place, or past a limit, gets an answer.
 */
export async function buildBrief(
  { today, policy, ...asked }: Asked,
  draft: Brief | null,
  tools: BriefTools,
): Promise<Brief> {
  const { requirements } = asked;
  const outline = outlineOf(requirements);
  const passed = limitsPassed(outline);
  const isTrip =
    asked.wants_trip && passed.length === 0 && outline.destinations.some(({ place }) => place);
  const earlier = draft?.kind === "itinerary" ? asAsked(draft) : null;
  const routes = isTrip ? await findRoutes(outline, tools) : [];
  const days = settleDays(withUsualLengths(outline, routes), earlier);
  const travellers = Math.min(outline.travellers ?? 1, TRIP_LIMITS.travellers);

  const planned = isTrip
    ? await proposeStops(days, earlier, { outline, routes, tools })
    : stopsAsNamed(outline);
  const room = Math.min(days, TRIP_LIMITS.destinations);
  const route = orderStops(planned.proposals.slice(0, room), requirements, earlier);
  const stops = shareDays(route.proposals, days, earlier !== null);
  const money = settleMoney(outline, { days, travellers }, earlier);
  const terms = { ...money, travellers, business: outline.business, stops, requirements };
  const style = await settleStyle(outline, terms, tools);
  const origin = await settleOrigin(
    outline.origin,
    stops.map(({ place }) => place),
    tools,
  );

  const undated: Brief = {
    ...asked,
    ...terms,
    ...(draft && bookingsOf(draft)),
    kind: isTrip ? "itinerary" : "answer",
    origin: origin.place,
    days,
    start_date: null,
    month: outline.month,
    style: style.style,
    wishes: wishesOf(requirements, stops),
    gaps: [
      ...passed,
      ...routesCutShort(routes, stops, outline),
      ...placesLeftOut(outline, isTrip ? planned.proposals.slice(room) : []),
    ],
  };
  const stated = outline.start ?? (outline.end && addDays(outline.end, 1 - days));
  const byEvents = stated ? null : startForEvents(undated, today);
  const start_date = stated ?? byEvents?.start ?? null;
  const brief = { ...undated, start_date, month: start_date ? monthOf(start_date) : outline.month };
  const guesses = [planned, route, origin, byEvents, style].flatMap(
    (part) => part?.assumptions ?? [],
  );
  const assumptions = [
    ...requirements.flatMap(({ notes = [] }) => notes),
    ...money.assumptions,
    ...(isTrip ? [...guesses, ...blanksIn(outline, brief)] : []),
  ];
  const said = { ...brief, assumptions: [...new Set(assumptions)] };
  const settled = await underPolicy(said, policy, draft, tools);
  if (!isTrip) return settled;
  // The flight agent may have added a day too, which stays while the journey out is the same.
  const isSameJourney =
    earlier?.start_date === start_date && earlier.origin?.name === brief.origin?.name;
  const kept = isSameJourney ? (draft?.days_early ?? 0) : 0;
  return startingEarlier(settled, Math.max(kept, daysShort(settled, today)), today);
}
