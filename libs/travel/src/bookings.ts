// What is booked stays where it is when a review moves the trip, so the plan must say what no longer fits.
import type { BookedTrip, Brief, Leg, RequirementOf } from "@tripmate/contracts";
import { addDays, formatDate } from "./calendar.ts";
import { asAsked } from "./early-start.ts";
import { counted, listed } from "./render/text.ts";
import { allOf } from "./requirements.ts";

/** "No need for a hotel" leaves stays out as a booking does, but has no dates. */
const NOT_NEEDED = /\bneed(?:ed)?\b/i;

function bookedTripOf(brief: Brief): BookedTrip {
  const { start_date, days, stops } = asAsked(brief);
  return {
    start_date,
    days,
    stops: stops.map(({ place, first_day, nights }) => ({ place: place.name, first_day, nights })),
  };
}

/** A booking is taken to be for the first draft that knew of it. */
export function bookingsOf(draft: Brief): Pick<Brief, "booked_for"> {
  const booked = allOf(draft.requirements, "booked");
  if (draft.kind !== "itinerary" || booked.length === 0) return {};
  const booked_for = { ...draft.booked_for };
  for (const { what } of booked) booked_for[what] ??= bookedTripOf(draft);
  return { booked_for };
}

function dayIn({ start_date }: BookedTrip, day: number): string {
  return start_date ? formatDate(addDays(start_date, day - 1)) : `day ${day}`;
}

function staysIn(trip: BookedTrip): string[] {
  return trip.stops
    .filter(({ nights }) => nights > 0)
    .map(
      ({ place, first_day, nights }) =>
        `${counted(nights, "night")} in ${place} from ${dayIn(trip, first_day)}`,
    );
}

function flightsIn(trip: BookedTrip, legs: readonly Leg[]): string[] {
  const isFlownTo = (place: string) =>
    legs.some(({ to, mode }) => to === place && mode === "flight");
  const arrivals = trip.stops
    .filter(({ place }, at) => at === 0 || isFlownTo(place))
    .map(({ place, first_day }) => `the flight to ${place} on ${dayIn(trip, first_day)}`);
  const home = trip.stops
    .slice(-1)
    .map(({ place }) => `the flight home from ${place} on ${dayIn(trip, trip.days)}`);
  return [...arrivals, ...home];
}

/** Says how the trip has left a booking. Null while it has not. */
export function changeToBooking(
  { what, quote }: RequirementOf<"booked">,
  brief: Brief,
  legs: readonly Leg[],
): string | null {
  const booked = brief.booked_for?.[what];
  if (!booked || NOT_NEEDED.test(quote)) return null;
  // To give dates to a trip that had none moves nothing.
  const planned = { ...bookedTripOf(brief), ...(!booked.start_date && { start_date: null }) };
  const partsOf = what === "stays" ? staysIn : flightsIn;
  const [was, now] = [partsOf(booked, legs), partsOf(planned, legs)];
  const gone = was.filter((part) => !now.includes(part));
  const fresh = now.filter((part) => !was.includes(part));
  const differences = [
    ...(fresh.length > 0 ? [`now has ${listed(fresh)}`] : []),
    ...(gone.length > 0 ? [`no longer has ${listed(gone)}`] : []),
  ];
  if (differences.length === 0) return null;
  return `The booking has to be changed, and the total leaves out what that costs. The plan ${differences.join(", and ")}.`;
}
