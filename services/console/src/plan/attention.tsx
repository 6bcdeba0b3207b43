import type { Plan } from "@tripmate/contracts";
import { counted } from "@tripmate/travel/render/text";
import { History } from "lucide-react";
import { Notice } from "../ui/notice.tsx";
import { ShortList } from "../ui/short-list.tsx";

/** What an approver must not miss: failed checks, changes, gaps and assumptions. */
export function Attention({ plan }: { plan: Plan }) {
  const { changes, gaps, assumptions } = plan;
  const failures = plan.checks.filter(({ passed }) => !passed).map(({ detail }) => detail);
  return (
    <div className="attention">
      {failures.length > 0 && (
        <Notice tone="bad" title={`${counted(failures.length, "check")} failed`}>
          <ShortList items={failures} first={failures.length} />
        </Notice>
      )}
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
