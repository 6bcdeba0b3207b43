// The closed sets of words in which a trip is described.
import { z } from "zod";

export const BudgetScope = z.enum(["total", "per_person", "per_night"]);

/** Cheapest first. */
export const TravelStyle = z.enum(["budget", "mid-range", "luxury"]);
export type TravelStyle = z.infer<typeof TravelStyle>;

/** Cheapest first. */
export const Cabin = z.enum(["economy", "premium_economy", "business", "first"]);
export type Cabin = z.infer<typeof Cabin>;

export const TravelMode = z.enum(["flight", "train", "bus", "ferry", "car", "taxi"]);
export type TravelMode = z.infer<typeof TravelMode>;

/** A whole home, a room of one's own, or a bed in a room with others. */
export const RoomType = z.enum(["entire", "private", "shared"]);
export type RoomType = z.infer<typeof RoomType>;

export const Meal = z.enum(["breakfast", "lunch", "dinner"]);
export type Meal = z.infer<typeof Meal>;

/** What a budget can leave out. */
export const CostKind = z.enum(["flights", "stays", "food", "activities"]);
export type CostKind = z.infer<typeof CostKind>;

export const Pace = z.enum(["relaxed", "packed"]);

/** Local time. */
export const ClockTime = z
  .string()
  .regex(/^([01]\d|2[0-3]):[0-5]\d$/, "must be a time such as 09:30 or 18:00");
