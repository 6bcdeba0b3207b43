import type { Plan } from "@tripmate/contracts";
import { Printer } from "lucide-react";
import { PaperCopy } from "../sharing/travellers-sheet.tsx";
import { useBranding } from "../sharing/use-branding.ts";
import { CopyButton } from "../ui/copy-button.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { CalendarButton } from "./calendar-button.tsx";

/** What is printed is the traveller's plan, which needs the tenant's branding. */
function PrintButton({ plan }: { plan: Plan }) {
  const { data: branding, error } = useBranding();
  return (
    <>
      <button className="button small" disabled={!branding} onClick={() => print()}>
        <Printer />
        Print or PDF
      </button>
      {branding ? <PaperCopy plan={plan} branding={branding} /> : <ErrorNotice error={error} />}
    </>
  );
}

export function Exports({ id, plan, markdown }: { id: string; plan: Plan; markdown: string }) {
  return (
    <>
      <CopyButton text={markdown} label="Copy" />
      <PrintButton plan={plan} />
      {plan.days.length > 0 && <CalendarButton id={id} plan={plan} />}
    </>
  );
}
