import { z } from "zod";
import { MANAGER, TravelPolicy } from "../policy.ts";
import { Cabin } from "../terms.ts";
import { People, Seconds } from "./approval-input.ts";
import { MAY, text, type Route } from "./route.ts";
import { OfTenant } from "./tenants.ts";

export const POLICY_LIMITS = { places: 200, blockedCountries: 250, cabins: 8, stages: 10 };

const LONGEST_PLACE = 80;
const Amount = z
  .number("must be a number, with no quotes, symbol or separator")
  .min(0, "cannot be negative")
  .max(1e12, "is over the limit of a million million");
const Hours = z
  .number("must be a number of hours")
  .min(0, "cannot be negative")
  .max(48, "is over the limit of 48 hours");

const listOf = <Item extends z.ZodType>(item: Item, most: number) =>
  z.array(item).max(most, { error: `is over the limit of ${most} entries`, abort: true });

const Caps = z
  .record(z.string(), Amount.positive("must be more than 0"))
  .refine((caps) => Object.keys(caps).length <= POLICY_LIMITS.places, {
    error: `is over the limit of ${POLICY_LIMITS.places} places`,
  })
  .refine((caps) => Object.keys(caps).every(({ length }) => length <= LONGEST_PLACE), {
    error: `has a place over the limit of ${LONGEST_PLACE} characters`,
  });

const Currency = z
  .string("must be an ISO 4217 code such as EUR")
  .trim()
  .toUpperCase()
  .refine((code) => Intl.supportedValuesOf("currency").includes(code), {
    error: "must be an ISO 4217 code such as EUR",
  });

/** "Business class" and "premium economy" are read as people mean them. */
const CabinName = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((name) => name.replace(/\s+class$/, "").replace(/[\s-]+/, "_"))
  .pipe(z.enum(Cabin.options, `must be one of ${Cabin.options.join(", ")}`))
  .meta({ enum: Cabin.options });

const CabinRules = listOf(
  z.strictObject({ from_hours: Hours, highest: CabinName }),
  POLICY_LIMITS.cabins,
).superRefine((rules, context) => {
  for (const [at, { from_hours }] of rules.entries()) {
    const before = rules[at - 1]?.from_hours ?? -1;
    if (from_hours > before) continue;
    const message = `must be more than the ${before} hours of the rule before it`;
    context.addIssue({ code: "custom", path: [at, "from_hours"], message });
  }
});

const isManager = (name: string) => name.toLowerCase() === MANAGER;

const Approvers = People.refine((names) => names.length === 1 || !names.some(isManager), {
  error: `cannot have "${MANAGER}" beside names: give the manager a stage of their own`,
}).transform((names) => (names.some(isManager) ? MANAGER : names));

const Stages = listOf(
  z.strictObject({
    name: text(60),
    above: Amount.optional().describe("It is needed only for a total above this"),
    approvers: Approvers.describe(`Names, or the word "${MANAGER}" for the requester's`),
    timeout_seconds: Seconds.optional(),
  }),
  POLICY_LIMITS.stages,
).superRefine((stages, context) => {
  const names = stages.map(({ name }) => name.normalize("NFKC").toLowerCase());
  for (const [at, name] of names.entries()) {
    if (names.indexOf(name) === at) continue;
    const message = "is the name of an earlier stage";
    context.addIssue({ code: "custom", path: [at, "name"], message });
  }
});

const BY_PLACE = 'By city, region or country, with "default" for everywhere else';
const IGNORED = "Ignored, so that a policy can be sent back as it was read";

/** A policy as an admin writes it. */
export const PolicyRequest = z
  .strictObject({
    currency: Currency.describe("Of every sum in the policy"),
    room_per_night: Caps.optional().describe(`The most for one room. ${BY_PLACE}`),
    meals_per_day: Caps.optional().describe(`The most for one person. ${BY_PLACE}`),
    cabins: CabinRules.optional().describe("By a flight's length, shortest first"),
    rail_under_hours: Hours.optional().describe("No flying where a train takes less than this"),
    advance_days: z
      .int("must be a whole number of days")
      .min(0, "cannot be negative")
      .max(365, "is over the limit of 365 days")
      .optional()
      .describe("The least notice, from submission to the first day"),
    blocked_countries: listOf(text(LONGEST_PLACE), POLICY_LIMITS.blockedCountries)
      .optional()
      .describe("Codes or names"),
    auto_approve_up_to: Amount.optional(),
    stages: Stages.optional(),
    version: z.int().optional().describe(IGNORED),
    places: z.record(z.string(), z.unknown()).optional().describe(IGNORED),
  })
  .meta({ id: "PolicyRequest" });
export type PolicyRequest = z.output<typeof PolicyRequest>;

export const POLICY_ROUTES = {
  getPolicy: {
    method: "get",
    path: "/v1/policy",
    summary: "A tenant's travel policy. Without one, the answer is 404 `no_policy`",
    roles: MAY.read,
    query: OfTenant,
    status: 200,
    response: TravelPolicy,
  },
  setPolicy: {
    method: "put",
    path: "/v1/policy",
    summary: "Replace a tenant's travel policy with a new version, for runs submitted from now on",
    roles: MAY.administer,
    query: OfTenant,
    body: PolicyRequest,
    example: { currency: "EUR", room_per_night: { default: 180, London: 260 } },
    status: 200,
    response: TravelPolicy,
  },
  removePolicy: {
    method: "delete",
    path: "/v1/policy",
    summary: "Remove a tenant's travel policy. Runs that were submitted under it keep it",
    roles: MAY.administer,
    query: OfTenant,
    status: 204,
  },
} as const satisfies Record<string, Route>;
