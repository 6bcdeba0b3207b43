import type { Guardrail, TripInput } from "@tripmate/contracts";
import { guardByModel, guardByRules, type GuardOptions } from "@tripmate/planner/guard/index";
import type { SupervisorInput } from "./input.ts";

function textOfTrip({ origin, destinations, purpose, style, preferences }: TripInput): string {
  const places = [origin, ...(destinations ?? [])].map((place) =>
    typeof place === "string" ? place : place?.name,
  );
  return [...places, purpose, style, ...(preferences ?? [])].filter(Boolean).join("\n");
}

/** The guard sees every word that the caller wrote, in one model call at most. */
export async function guardRequest({ state, model }: SupervisorInput): Promise<Guardrail> {
  const { query, trip } = state.request;
  const fields = trip ? textOfTrip(trip) : "";
  const text = [query, fields].filter(Boolean).join("\n");
  const options: GuardOptions = { kind: query ? "request" : "fields" };
  if (model) return guardByModel(model, text, options);
  // Beside a structured trip, a query such as "make it relaxed" is a remark on that trip.
  return guardByRules(text, query && fields ? { kind: "feedback" } : options);
}
