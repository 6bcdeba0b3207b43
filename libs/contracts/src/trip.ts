import { z } from "zod";
import { CountryCode, CurrencyCode, Gaps, IsoDate, Place } from "./basics.ts";
import { Requirement } from "./requirements.ts";
import { BudgetScope, TravelMode, TravelStyle } from "./terms.ts";

export const TRIP_LIMITS = { days: 60, travellers: 50, destinations: 12 } as const;

export const PlaceName = z.object({ name: z.string(), country: CountryCode.nullable() });
export type PlaceName = z.infer<typeof PlaceName>;

/** An `answer` is to a travel question that is no trip, and has no days. */
export const PlanKind = z.enum(["itinerary", "answer"]);
export const Planner = z.enum(["rules", "model"]);

/** What the request says, and null where it says nothing. */
export const TripConstraints = z.object({
  origin: PlaceName.nullable(),
  destinations: z.array(PlaceName),
  start_date: IsoDate.nullable(),
  end_date: IsoDate.nullable(),
  days: z.int().nullable(),
  travellers: z.int().nullable(),
  budget: z
    .object({ amount: z.number(), currency: CurrencyCode.nullable(), scope: BudgetScope })
    .nullable(),
  purpose: z.string().nullable(),
  style: z.string().nullable(),
  preferences: z.array(z.string()),
});
export type TripConstraints = z.infer<typeof TripConstraints>;

/** A touring route of the guide, as a trip follows it. */
export const Tour = z.object({
  name: z.string(),
  /** The town in which it begins. */
  gateway: z.string(),
  /** Whether it ends by going back to its gateway. */
  loops: z.boolean(),
  /** How people travel along it, if they mostly do so in one way. */
  by: TravelMode.exclude(["flight"]).optional(),
  km_per_hour: z.number().positive().optional().describe("Of `by`, as the crow flies"),
});
export type Tour = z.infer<typeof Tour>;

/** Days `first_day` to `first_day + days - 1`. The last stop has one night fewer than days. */
export const Stop = z.object({
  place: Place,
  /** The requested destination that this stop serves: "Japan" for Kyoto. */
  destination: z.string(),
  first_day: z.int(),
  days: z.int(),
  nights: z.int(),
  tour: Tour.optional(),
});
export type Stop = z.infer<typeof Stop>;

/** What the traveller or the approver asked for by name. */
export const Wishes = z.object({
  include: z.array(z.string()),
  avoid: z.array(z.string()),
  stays: z.array(z.object({ place: z.string(), name: z.string() })),
  /** Wishes in free text, which only a model can act on. */
  notes: z.array(z.string()),
});
export type Wishes = z.infer<typeof Wishes>;

/** The days of a trip for which something was booked. */
export const BookedTrip = z.object({
  start_date: IsoDate.nullable(),
  days: z.int(),
  stops: z.array(z.object({ place: z.string(), first_day: z.int(), nights: z.int() })),
});
export type BookedTrip = z.infer<typeof BookedTrip>;

/** The constraints made concrete for the agents. Every blank filled is named in `assumptions`. */
export const Brief = z.object({
  kind: PlanKind,
  /** Whether a trip was asked for. If so, a brief of the kind `answer` falls short of the request. */
  wants_trip: z.boolean().default(false),
  /** All that is in force of the request and its feedback. The other fields follow from these. */
  requirements: z.array(Requirement).default([]),
  /** A BCP 47 tag. */
  language: z.string(),
  origin: Place.nullable(),
  /** In travelling order. For an answer, the places asked about, if any. */
  stops: z.array(Stop),
  start_date: IsoDate.nullable(),
  /** 1 to 12, when the month is known, with or without a date. */
  month: z.int().nullable(),
  days: z.int(),
  /** The days by which the trip starts before the dates asked for, to be in time for work. */
  days_early: z.int().optional(),
  /** Set once a draft with a booking has been changed. */
  booked_for: z.object({ flights: BookedTrip.optional(), stays: BookedTrip.optional() }).optional(),
  travellers: z.int(),
  style: TravelStyle,
  business: z.boolean(),
  /** The currency of the plan's figures, and the budget as a total for the whole party in it. */
  currency: CurrencyCode,
  budget_limit: z.number().nullable(),
  /** The most that the party's rooms may cost for a night, when the budget is given that way. */
  nightly_limit: z.number().optional(),
  /** Present under a policy, whose rules are among the requirements. */
  policy: z
    .object({
      version: z.int(),
      currency: CurrencyCode,
      /** Null when no rate was to be had. */
      per_usd: z.number().nullable(),
      /** Puts the rules before the request, to find the nearest trip within them. */
      prevails: z.literal(true).optional(),
    })
    .optional(),
  wishes: Wishes,
  assumptions: z.array(z.string()),
  gaps: Gaps,
});
export type Brief = z.infer<typeof Brief>;

export const Guardrail = z.object({ allowed: z.boolean(), reason: z.string() });
export type Guardrail = z.infer<typeof Guardrail>;
