import { z } from "zod";
import { Check, Coordinates, CurrencyCode, Gaps, IsoDate, Money, Source } from "./basics.ts";
import { FlightFindings, Leg, Section, StayOption, WeatherReport } from "./findings.ts";
import { Alternative, Provenance, StayTerms } from "./offers.ts";
import { PolicyStanding } from "./policy.ts";
import { PartOfDay, RequirementOutcome } from "./requirements.ts";
import { ClockTime, Meal, TravelStyle } from "./terms.ts";
import { PlanKind } from "./trip.ts";

export const Activity = z.object({
  name: z.string(),
  kind: z.enum(["sight", "travel", "work", "free", "meal"]),
  note: z.string().nullable(),
  url: z.string().nullable(),
  /** Null when no finding backs it; a sight without a source is shown as unverified. */
  source: Source.nullable(),
  time: PartOfDay.optional(),
  hours: z.number().optional(),
  // Plans stored by the first release have none of the rest.
  start: ClockTime.optional().describe("Local time where it starts"),
  end: ClockTime.optional().describe("Local time where it ends"),
  place: z.string().optional().describe("The stop that is being left, before a journey"),
  time_zone: z.string().optional().describe("Of `start`, if it is not the day's"),
  end_time_zone: z.string().optional().describe("Of `end`, if it is not the day's"),
  end_day: z.int().optional().describe("The trip's day on which it ends, if that is another"),
  transfer_minutes: z.int().optional().describe("The time allowed for getting there"),
  at: Coordinates.optional(),
  continues: z.literal(true).optional().describe("The rest of an outing, after its lunch"),
  fixed: z.literal(true).optional().describe("An event that the request gave"),
  meal: Meal.optional(),
  cuisines: z.array(z.string()).optional(),
  opening_hours: z.string().optional().describe("In OpenStreetMap's syntax"),
  ...Provenance.shape,
  price: Money.optional().describe("As the supplier quoted it, for one person"),
  offer_source: Source.optional().describe("The supplier, if `source` is another"),
});
export type Activity = z.infer<typeof Activity>;

export const PlanDay = z.object({
  day: z.int(),
  date: IsoDate.nullable(),
  place: z.string(),
  time_zone: z.string().optional(),
  activities: z.array(Activity),
  title: z.string().optional(),
  /** What else bears on the day, such as a public holiday or rain. */
  notes: z.array(z.string()).optional(),
});
export type PlanDay = z.infer<typeof PlanDay>;

export const Stay = StayOption.extend({
  first_day: z.int(),
  nights: z.int(),
  /** Null when no finding backs it; it is then shown as unverified. */
  source: Source.nullable(),
  ...Provenance.shape,
  ...StayTerms.partial().shape,
  units: z.int().optional().describe("How many rooms or homes the party takes"),
  alternatives: z.array(Alternative).optional(),
});
export type Stay = z.infer<typeof Stay>;

export const PlanBudget = z.object({
  currency: CurrencyCode,
  items: z.array(
    z.object({ category: z.string(), amount: z.number(), basis: z.string(), source: Source }),
  ),
  total: z.number(),
  whole_total: z
    .number()
    .optional()
    .describe(
      "With what the request's budget excludes, if it excludes anything that is not booked",
    ),
  limit: z.number().nullable(),
  lowest_total: z.number(),
  /** The style that was costed, which is below the one asked for when only that fits the limit. */
  style: TravelStyle.optional(),
  estimates_in: TravelStyle.optional().describe("The style of its estimates, if that is another"),
  nights: z.int().optional().describe("The nights for which stays are costed"),
  left_out: z.array(z.string()).optional().describe("What the total does not include"),
});
export type PlanBudget = z.infer<typeof PlanBudget>;

export const ChangedParts = z.object({
  flights: z.array(z.int()).describe("Positions in `flights`, from 0"),
  stays: z.array(z.int()).describe("Positions in `stays`, from 0"),
  activities: z.array(z.object({ day: z.int(), index: z.int() })),
  total_before: Money.nullable(),
});
export type ChangedParts = z.infer<typeof ChangedParts>;

export const Plan = z.object({
  kind: PlanKind,
  title: z.string(),
  language: z.string(),
  summary: z.string(),
  /** The origin, if known, then each stop, for drawing a map. */
  route: z.array(Coordinates.extend({ name: z.string(), role: z.enum(["origin", "stop"]) })),
  flights: z.array(Leg),
  /** Where to fly in and out, when no origin is known and so no flight there is listed. */
  gateways: FlightFindings.shape.gateways.optional(),
  stays: z.array(Stay),
  weather: z.array(WeatherReport),
  days: z.array(PlanDay),
  /** What further agents add, in their running order. Absent from plans stored in format 1. */
  sections: z.array(Section.extend({ agent: z.string() })).optional(),
  budget: PlanBudget.nullable(),
  policy: PolicyStanding.optional().describe("Present if the tenant had a policy"),
  co2e_kg: z.number().optional().describe("An estimate for the whole party's journeys"),
  recommendations: z.array(z.string()),
  /** Sources of the summary and recommendations. Other facts carry their own. */
  sources: z.array(Source).optional(),
  /** What was asked for, and what came of each. Absent from plans stored in format 1. */
  requirements: z.array(RequirementOutcome).optional(),
  checks: z.array(Check),
  gaps: Gaps,
  assumptions: z.array(z.string()),
  /** What feedback changed since the previous draft. */
  changes: z.array(z.string()),
  changed: ChangedParts.optional().describe(
    "What is new since the previous draft, if there is one",
  ),
  amended: z.boolean(),
});
export type Plan = z.infer<typeof Plan>;
