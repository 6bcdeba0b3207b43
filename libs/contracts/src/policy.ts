// A tenant's travel policy: what may be planned, and who approves it.
import { z } from "zod";
import { CountryCode, CurrencyCode, Money, Place } from "./basics.ts";
import { Cabin } from "./terms.ts";

/** In place of a stage's list of approvers, this names the requester's manager. */
export const MANAGER = "manager";
export const WITHIN_POLICY = "within_policy";
/** The key of a cap for every place that has none of its own. */
export const EVERYWHERE_ELSE = "default";

const Amount = z.number().min(0);
const ByPlace = z.record(z.string(), Amount);

export const PolicyPlace = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("country"), name: z.string(), country: CountryCode }),
  z.object({
    kind: z.enum(["city", "region"]),
    ...Place.pick({ name: true, country: true, region: true, latitude: true, longitude: true })
      .shape,
  }),
]);
export type PolicyPlace = z.infer<typeof PolicyPlace>;

export const CabinRule = z.object({ from_hours: z.number(), highest: Cabin });

export const Stage = z.object({
  name: z.string(),
  above: Amount.optional().describe("It is needed only for a total above this"),
  approvers: z.union([z.array(z.string()), z.literal(MANAGER)]),
  timeout_seconds: z.int().optional().describe("By default, the run's own"),
});
export type Stage = z.infer<typeof Stage>;

/** One version of a policy, as it is stored and as a run keeps it. */
export const TravelPolicy = z.object({
  version: z.int(),
  currency: CurrencyCode,
  room_per_night: ByPlace.optional(),
  meals_per_day: ByPlace.optional(),
  cabins: z.array(CabinRule).optional(),
  rail_under_hours: z.number().optional(),
  advance_days: z.int().optional(),
  blocked_countries: z.array(CountryCode).optional(),
  auto_approve_up_to: Amount.optional(),
  stages: z.array(Stage).optional(),
  places: z.record(z.string(), PolicyPlace).optional().describe("What each key of a cap means"),
});
export type TravelPolicy = z.infer<typeof TravelPolicy>;

/** How a plan stands against the policy that it was made under. */
export const PolicyStanding = z.object({
  version: z.int(),
  total: Money.nullable().describe(
    "In the policy's currency, with whatever the request's budget leaves out. Null if unknown",
  ),
  fully_costed: z.boolean().describe("False if the total leaves out a journey or a stay"),
  nearest: z
    .object({ total: Money.nullable().describe("Null if there is none"), detail: z.string() })
    .optional()
    .describe("The nearest trip within the policy, for a plan that is outside it"),
});
export type PolicyStanding = z.infer<typeof PolicyStanding>;
