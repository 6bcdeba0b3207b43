import { z } from "zod";
import {
  Airport,
  Check,
  Coordinates,
  CurrencyCode,
  Gaps,
  IsoDate,
  Money,
  Source,
} from "./basics.ts";
import { Alternative, JourneyOffer, Provenance, searchOf, StayOffer, Venue } from "./offers.ts";
import { Cabin, ClockTime, TravelMode, TravelStyle } from "./terms.ts";

/** One leg of the journey: out, between stops, or home. */
export const Leg = z.object({
  from: z.string(),
  to: z.string(),
  day: z.int(),
  mode: z.enum(["flight", "ground"]),
  /** The vehicle on the ground, and the cabin in the air, where one is settled. */
  by: TravelMode.exclude(["flight"]).optional(),
  cabin: Cabin.optional(),
  from_airport: Airport.nullable(),
  to_airport: Airport.nullable(),
  distance_km: z.number(),
  hours: z.number(),
  airlines: z.array(z.string()),
  note: z.string().nullable(),
  source: Source,
  // These are set once the leg is chosen. Times are local, and suggestions unless a supplier's.
  departs: ClockTime.optional(),
  arrives: ClockTime.optional(),
  departs_day: z.int().optional().describe("The trip's day, if it is not `day`"),
  arrives_day: z.int().optional().describe("The trip's day, if it is not `day`"),
  access_minutes: z
    .object({ before: z.int(), after: z.int() })
    .optional()
    .describe("From the door until it departs, and from its arrival to the next door"),
  ...Provenance.shape,
  name: z.string().optional().describe("The supplier's name for the journey"),
  price: Money.optional().describe("As the supplier quoted it, for `seats` people"),
  seats: z.int().optional(),
  url: z.string().optional().describe("Where to book it"),
  co2e_kg: z.number().optional().describe("An estimate for the whole party"),
  alternatives: z.array(Alternative).optional(),
});
export type Leg = z.infer<typeof Leg>;

export const FlightFindings = z.object({
  legs: z.array(Leg),
  /** The airport of each stop, known even when the origin is not, and last the origin's own. */
  gateways: z.array(z.object({ place: z.string(), airport: Airport })),
  searches: z.array(searchOf(JourneyOffer)).optional(),
  gaps: Gaps,
});
export type FlightFindings = z.infer<typeof FlightFindings>;

export const StayOption = z.object({
  place: z.string(),
  /** A named hotel, or a neighbourhood to look in when no source names one. */
  kind: z.enum(["hotel", "area"]),
  name: z.string(),
  area: z.string().nullable(),
  note: z.string().nullable(),
  url: z.string().nullable(),
  /** For one room and night, where the source gives one. */
  price: Money.nullable(),
  /** The style that it suits, where the source says. */
  style: TravelStyle.optional(),
  source: Source,
});
export type StayOption = z.infer<typeof StayOption>;

/** For each stop, the best option comes first. */
export const HotelFindings = z.object({
  options: z.array(StayOption),
  searches: z.array(searchOf(StayOffer)).optional(),
  gaps: Gaps,
});
export type HotelFindings = z.infer<typeof HotelFindings>;

export const WeatherReport = z.object({
  place: z.string(),
  kind: z.enum(["current", "forecast", "typical"]),
  /** Null for a month's typical weather, which sets `month`. */
  date: IsoDate.nullable(),
  month: z.int().nullable(),
  summary: z.string(),
  high_c: z.number().nullable(),
  low_c: z.number().nullable(),
  rain_mm: z.number().nullable(),
  source: Source,
});
export type WeatherReport = z.infer<typeof WeatherReport>;

export const WeatherFindings = z.object({ reports: z.array(WeatherReport), gaps: Gaps });
export type WeatherFindings = z.infer<typeof WeatherFindings>;

/** `room` is for one room and night; the others are for one person and day. */
export const DailyPrices = z.object({
  room: z.number(),
  food: z.number(),
  transport: z.number(),
  activities: z.number(),
});
export type DailyPrices = z.infer<typeof DailyPrices>;

export const PricesByStyle = z.object({
  budget: DailyPrices,
  "mid-range": DailyPrices,
  luxury: DailyPrices,
});
export type PricesByStyle = z.infer<typeof PricesByStyle>;

/** Unit prices in `currency`, from which any length of the trip can be costed. */
export const BudgetFindings = z.object({
  currency: CurrencyCode,
  per_usd: z.number(),
  places: z.array(z.object({ place: z.string(), prices: PricesByStyle, source: Source })),
  /** Null when the request sets no limit. */
  feasible: z.boolean().nullable(),
  lowest_total: z.number(),
  gaps: Gaps,
});
export type BudgetFindings = z.infer<typeof BudgetFindings>;

export const Sight = z.object({
  name: z.string(),
  area: z.string().nullable(),
  note: z.string().nullable(),
  tags: z.array(z.string()),
  hours: z.number().nullable(),
  at: Coordinates.nullable(),
  /** The weekdays on which it is usually closed, from 0 for Sunday. Absent if none is known. */
  closed_on: z.array(z.int()).optional(),
  /** Whether its main parts can be seen from a wheelchair. Absent if that is not known. */
  step_free: z.boolean().optional(),
  /** What a supplier says of it. */
  offer: Venue.optional(),
  url: z.string().nullable(),
  source: Source,
});
export type Sight = z.infer<typeof Sight>;

export const Holiday = z.object({ date: IsoDate, name: z.string(), country: z.string() });
export type Holiday = z.infer<typeof Holiday>;

/** What a model wrote about the trip as a whole. */
export const Prose = z.object({
  title: z.string(),
  summary: z.string(),
  tips: z.array(z.string()),
});
export type Prose = z.infer<typeof Prose>;

/** What the itinerary agent looked up, kept so that an amendment needs no new research. */
export const ItineraryFindings = z.object({
  places: z.array(
    z.object({
      place: z.string(),
      sights: z.array(Sight),
      restaurants: z.array(Venue).optional(),
      tips: z.array(z.string()),
    }),
  ),
  holidays: z.array(Holiday),
  prose: Prose.optional(),
  gaps: Gaps,
});
export type ItineraryFindings = z.infer<typeof ItineraryFindings>;

const SectionCost = Money.extend({ category: z.string() });

/** The part of a plan that an agent writes by itself. All of it is plain text. */
export const Section = z.object({
  title: z.string(),
  items: z.array(z.object({ text: z.string(), url: z.string().nullable() })),
  costs: z.array(SectionCost),
});
export type Section = z.infer<typeof Section>;

export const SectionFindings = Section.extend({
  /** `usd` is null when no rate was to be had. */
  costs: z.array(SectionCost.extend({ usd: z.number().nullable() })),
  checks: z.array(Check),
  gaps: Gaps,
  /** Whether the run went on without the agent, in which case there is only a gap. */
  missing: z.boolean().optional(),
});
export type SectionFindings = z.infer<typeof SectionFindings>;

/** The findings that the days and the costs are computed from. Any other agent's are a section. */
const CoreFindings = z.object({
  flight_agent: FlightFindings.optional(),
  hotel_agent: HotelFindings.optional(),
  weather_agent: WeatherFindings.optional(),
  budget_agent: BudgetFindings.optional(),
  itinerary_agent: ItineraryFindings.optional(),
});
type CoreFindings = z.infer<typeof CoreFindings>;

export type AgentFindings = NonNullable<CoreFindings[keyof CoreFindings]> | SectionFindings;

/** By agent. One that did not run has no entry. */
export type Findings = CoreFindings & Record<string, AgentFindings | undefined>;
export const Findings: z.ZodType<Findings> = CoreFindings.catchall(SectionFindings);

export const isSection = (found: AgentFindings | undefined): found is SectionFindings =>
  found !== undefined && "items" in found;
