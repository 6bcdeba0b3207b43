import type { Guardrail } from "@tripmate/contracts";
import { guardRequestByRules } from "@tripmate/understanding/guard/by-reading";
import { guardByModel, guardByRules, type GuardOptions } from "@tripmate/understanding/guard/index";
import type { SupervisorInput } from "./input.ts";

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The guard sees every word that the caller wrote, in one model call at most. */
export async function guardRequest({ state, tools, model }: SupervisorInput): Promise<Guardrail> {
  const { query, trip, today } = state.request;
  const fields = textsIn(trip).join("\n");
  const text = [query, fields].filter(Boolean).join("\n");
  const options: GuardOptions = { kind: query ? "request" : "fields" };
  if (model) return guardByModel(model, text, options);
  if (query && !fields) return guardRequestByRules(query, today, tools);
  // Beside a structured trip, a query such as "make it relaxed" is a remark on that trip.
  return guardByRules(text, query ? { kind: "feedback" } : options);
}
