import { z } from "zod";
import { AgentName } from "./agents.ts";
import { CountryCode, CurrencyCode, IsoDate, Place } from "./basics.ts";
import { CabinRule } from "./policy.ts";
import {
  BudgetScope,
  Cabin,
  ClockTime,
  CostKind,
  Pace,
  RoomType,
  TravelMode,
  TravelStyle,
} from "./terms.ts";

/**
 * Which text a requirement came from. `trip` is the request's structured fields.
 * One from the tenant's `policy` or from an `edit` is nobody's words, and its quote states it.
 */
export const RequirementSource = z.enum([
  "request",
  "trip",
  "answer",
  "feedback",
  "edit",
  "policy",
]);
export type RequirementSource = z.infer<typeof RequirementSource>;

const Quoted = z.object({
  quote: z.string().describe("The words that it came from, as they were written"),
  source: RequirementSource,
  offset: z.int().nullable().describe("Where the quote starts in its text, in UTF-16 code units"),
});

const Read = Quoted.extend({
  /** How doubtful words were read. Each becomes one of the plan's assumptions. */
  notes: z.array(z.string()).optional(),
  /** What code could not confirm of a model's reading. It is followed, and shown as unread. */
  doubt: z.string().optional(),
  /** Set while the words are open to several readings: an answer for each. */
  choices: z.array(z.string()).optional(),
});

// oxlint-disable-next-line typescript/no-unnecessary-type-parameters -- The inferred result needs it.
const ofKind = <const Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  Read.extend({ kind: z.literal(kind), ...shape });

const name = z.string();
export const PartOfDay = z.enum(["morning", "afternoon", "evening"]);
export type PartOfDay = z.infer<typeof PartOfDay>;

/** One thing that was said of the trip. A trip is the list of those in force, oldest first. */
export const Requirement = z.discriminatedUnion("kind", [
  ofKind("origin", { place: Place }),
  ofKind("return_from", { place: Place }),
  ofKind("stop", {
    name,
    /** Null for a part of the world, which is too wide to plan for. */
    place: Place.nullable(),
    stay: z
      .object({
        count: z.int(),
        unit: z.enum(["nights", "days"]),
        /** Of an edit: how many of these nights are spent getting there, and need no room. */
        on_the_way: z.int().optional(),
      })
      .nullable(),
    /** The country or region, itself asked for, that this stop is a part of. */
    within: name.optional(),
  }),
  ofKind("order", { names: z.array(name), anchor: z.enum(["first", "last"]).nullable() }),
  ofKind("avoid", {
    name,
    place: Place.nullable(),
    /** Set when it is turned down as somewhere to stay, which says nothing against its sights. */
    as_stay: z.literal(true).optional(),
    /** Of an edit, which rules out only the activity of exactly that name at this stop. */
    stop: name.optional(),
  }),
  ofKind("sight", {
    name,
    /** Where the guide has it. Null for one that the guide does not know. */
    town: Place.nullable(),
    day: z.int().nullable(),
    part: PartOfDay.nullable(),
    /** Of an edit: its day counted from 1 at its stop, which holds when the stop moves. */
    at: z.object({ stop: name, day: z.int() }).optional(),
  }),
  ofKind("dates", {
    start: IsoDate.nullable(),
    end: IsoDate.nullable(),
    month: z.int().nullable(),
  }),
  /** `slack` is how many days more the words could mean: "a week" is often seven nights. */
  ofKind("length", { days: z.int(), slack: z.int().optional() }),
  ofKind("party", { travellers: z.int(), children: z.int(), child_ages: z.array(z.int()) }),
  ofKind("rooms", { count: z.int() }),
  ofKind("budget", {
    amount: z.number(),
    currency: CurrencyCode.nullable(),
    scope: BudgetScope,
    /** Whether a `per_night` sum is for all of a day's spending rather than for the rooms. */
    daily: z.boolean(),
  }),
  ofKind("budget_excludes", { cost: CostKind }),
  /** `name` is the caller's own word for it. */
  ofKind("style", { style: TravelStyle, name: name.optional() }),
  ofKind("hotel_class", { style: TravelStyle, stars: z.int().nullable() }),
  ofKind("stay", { name, stop: name.nullable(), option_id: z.string().optional() }),
  /** One of a leg's alternatives: an offer, or with no `option_id` the estimate of that way. */
  ofKind("journey", {
    from: name,
    to: name,
    name,
    way: TravelMode.nullable(),
    option_id: z.string().optional(),
    departs: ClockTime.optional(),
  }),
  /** With `wanted: false`, any type but this one will do. */
  ofKind("room_type", { room_type: RoomType, wanted: z.boolean().optional() }),
  /** What no stay's house rules may forbid, such as pets. */
  ofKind("must_allow", { name }),
  /** To be eaten at least once. */
  ofKind("cuisine", { name }),
  ofKind("cabin", { cabin: Cabin }),
  ofKind("mode", {
    mode: TravelMode,
    wanted: z.boolean(),
    /** Whether it is only for getting about once there, as a hire car is. */
    local: z.boolean().optional(),
  }),
  ofKind("booked", { what: z.enum(["flights", "stays"]) }),
  ofKind("arrival", { time: ClockTime }),
  ofKind("departure", { time: ClockTime }),
  ofKind("event", {
    name,
    date: IsoDate.nullable(),
    /** The day of the trip, where that is known and the date is not. */
    day: z.int().nullable(),
    time: ClockTime.nullable(),
    part: PartOfDay.nullable(),
    stop: name.nullable(),
  }),
  ofKind("need", { name }),
  ofKind("interest", { name }),
  ofKind("pace", { pace: Pace }),
  /** The most hours of sights that one day may hold. */
  ofKind("light_day", { day: z.int(), hours: z.number() }),
  ofKind("purpose", { name }),
  /** A part of the plan that is asked for, such as the weather. */
  ofKind("section", { agent: AgentName }),
  /** A wish that has no kind of its own, which only a model can act on. */
  ofKind("wish", { about: z.enum(["journey", "stay", "days"]) }),
  ofKind("question", {}),
  /** Words that were not understood. A later requirement of the kind `about` replaces them. */
  ofKind("other", { reason: z.string(), about: z.string().optional(), name: name.optional() }),
  /** Words that ask nothing of this trip. */
  ofKind("context", { reason: z.string() }),
  // Only a policy gives the rest. Their sums are in its currency.
  ofKind("room_cap", { stop: name, amount: z.number() }),
  ofKind("meal_cap", { stop: name, amount: z.number() }),
  ofKind("cabin_cap", { cabins: z.array(CabinRule) }),
  ofKind("rail", { under_hours: z.number() }),
  ofKind("notice", { days: z.int() }),
  ofKind("blocked", { countries: z.array(CountryCode) }),
]);
export type Requirement = z.infer<typeof Requirement>;
export type RequirementKind = Requirement["kind"];
export type RequirementOf<Kind extends RequirementKind> = Extract<Requirement, { kind: Kind }>;

export const RequirementStatus = z.enum(["met", "unmet", "unchecked", "unread", "set_aside"]);
export type RequirementStatus = z.infer<typeof RequirementStatus>;

/** A requirement as held against the finished plan. */
export const RequirementOutcome = Quoted.extend({
  kind: z.string(),
  status: RequirementStatus,
  detail: z.string(),
});
export type RequirementOutcome = z.infer<typeof RequirementOutcome>;
