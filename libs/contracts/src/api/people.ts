import { z } from "zod";
import { Money } from "../basics.ts";
import { MAY, type Route } from "./route.ts";
import { Period } from "./search.ts";

export const TripFigures = z
  .object({
    trips: z.int(),
    spend: z.array(Money).describe("The plans' totals, with one entry for each currency"),
    co2e_kg: z.number().describe("Of the plans that have an estimate"),
    decided_by_people: z.int(),
    mean_seconds_to_decide: z.number().nullable().describe("Over all of a trip's approvals"),
    under_policy: z.int().describe("The trips that were checked against a policy"),
    share_within_policy: z.number().nullable().describe("Of those, from 0 to 1"),
  })
  .meta({ id: "TripFigures" });
export type TripFigures = z.infer<typeof TripFigures>;

export const Report = z
  .object({
    total: TripFigures,
    by_month: z.array(TripFigures.extend({ month: z.string().describe("Of submission, in UTC") })),
    by_requester: z.array(
      TripFigures.extend({
        requester: z.object({ id: z.string(), name: z.string().nullable() }).nullable(),
      }),
    ),
    requesters_left_out: z
      .int()
      .describe("Those with the fewest trips. The other figures count them"),
    partial: z.boolean().describe("True if there were too many runs in Redis to count them all"),
  })
  .meta({ id: "Report" });
export type Report = z.infer<typeof Report>;

export const Erasure = z
  .object({
    runs_erased: z.int(),
    runs_stopped: z.int().describe("Those of them that had not ended"),
    complete: z.boolean().describe("False if the person has more runs. Call again"),
  })
  .meta({ id: "Erasure" });
export type Erasure = z.infer<typeof Erasure>;

export const PEOPLE_ROUTES = {
  getReport: {
    method: "get",
    path: "/v1/report",
    summary: "Spend, CO2e, time to decide and the share within policy, of delivered trips",
    roles: MAY.administer,
    query: Period,
    status: 200,
    response: Report,
  },
  eraseRequester: {
    method: "delete",
    path: "/v1/requesters/{id}",
    summary: "Erase a person's runs, stopping those that have not ended",
    description: "Safe to repeat. Call it until `complete` is true.",
    roles: MAY.administer,
    status: 200,
    response: Erasure,
  },
} as const satisfies Record<string, Route>;
