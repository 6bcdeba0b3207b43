import type { Brief, TravelPolicy } from "@tripmate/contracts";
import { policyRequirements } from "@tripmate/travel/policy/requirements";
import type { PriceTools } from "./prices.ts";

async function lookUpRate(currency: string, tools: PriceTools): Promise<number | null> {
  if (currency === "USD") return 1;
  const result = await tools.call("get_exchange_rate", { from: "USD", to: currency });
  return result.ok ? result.value.rate : null;
}

/** Adds the policy's requirements. A draft's rate is kept, so that its totals can be compared. */
export async function underPolicy(
  brief: Brief,
  policy: TravelPolicy | undefined,
  draft: Brief | null,
  tools: PriceTools,
): Promise<Brief> {
  if (!policy) return brief;
  const { version, currency } = policy;
  const per_usd = draft?.policy?.per_usd ?? (await lookUpRate(currency, tools));
  const added = brief.kind === "itinerary" ? policyRequirements(policy, brief.stops) : [];
  return {
    ...brief,
    policy: { version, currency, per_usd },
    requirements: [...brief.requirements, ...added],
  };
}
