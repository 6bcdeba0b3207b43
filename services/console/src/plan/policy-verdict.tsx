import type { Plan } from "@tripmate/contracts";
import { breachesOf, rulesOf } from "@tripmate/travel/render/requirements";
import { Notice } from "../ui/notice.tsx";
import { ShortList } from "../ui/short-list.tsx";

/** How the plan breaks the travel policy, and what could be had instead. It comes before all else. */
export function Breach({ plan }: { plan: Plan }) {
  const breaches = breachesOf(plan).map(({ detail }) => detail);
  if (breaches.length === 0) return null;
  return (
    <Notice tone="bad" title="Outside the travel policy">
      <ShortList items={breaches} first={5} />
      <p className="notice-title">{plan.policy?.nearest?.detail}</p>
    </Notice>
  );
}

export function RulesKept({ plan }: { plan: Plan }) {
  const kept = rulesOf(plan).filter(({ status }) => status === "met");
  if (kept.length === 0 || breachesOf(plan).length > 0) return null;
  return (
    <Notice tone="good" title="Within the travel policy">
      <ShortList items={kept.map(({ detail }) => detail).toReversed()} first={2} />
    </Notice>
  );
}
