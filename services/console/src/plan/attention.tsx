import type { Plan } from "@tripmate/contracts";
import {
  breachesOf,
  otherFailuresOf,
  shortfallsOf,
  uncheckedOf,
} from "@tripmate/travel/render/requirements";
import { counted } from "@tripmate/travel/render/text";
import { History } from "lucide-react";
import { OutcomeList } from "../requirements/outcomes.tsx";
import { Notice } from "../ui/notice.tsx";
import { ShortList } from "../ui/short-list.tsx";
import { RulesKept } from "./policy-verdict.tsx";

/** What was asked for and is unmet or unread. */
export function Shortfalls({ plan }: { plan: Plan }) {
  const shortfalls = shortfallsOf(plan);
  if (shortfalls.length === 0) return null;
  return (
    <Notice tone="bad" title="Not as requested">
      <OutcomeList requirements={shortfalls} first={5} />
    </Notice>
  );
}

/** What an approver must not miss: failed checks, what is unchecked, changes, gaps and assumptions. */
export function Attention({ plan }: { plan: Plan }) {
  const { changes, gaps, assumptions } = plan;
  const failures = otherFailuresOf(plan).map(({ detail }) => detail);
  const checkNoun =
    shortfallsOf(plan).length + breachesOf(plan).length > 0 ? "other check" : "check";
  const unchecked = uncheckedOf(plan);
  return (
    <div className="attention">
      {failures.length > 0 && (
        <Notice tone="bad" title={`${counted(failures.length, checkNoun)} failed`}>
          <ShortList items={failures} first={failures.length} />
        </Notice>
      )}
      {unchecked.length > 0 && (
        <Notice tone="plain" title="Check for yourself">
          <OutcomeList requirements={unchecked} first={2} />
        </Notice>
      )}
      <RulesKept plan={plan} />
      {changes.length > 0 && (
        <Notice tone="info" icon={History} title="Changed since the last draft">
          <ShortList items={changes} first={4} />
        </Notice>
      )}
      {gaps.length > 0 && (
        <Notice tone="warn" title={counted(gaps.length, "gap")}>
          <ShortList items={gaps} first={1} />
        </Notice>
      )}
      {assumptions.length > 0 && (
        <Notice tone="plain" title={counted(assumptions.length, "assumption")}>
          <ShortList items={assumptions} first={1} />
        </Notice>
      )}
    </div>
  );
}
