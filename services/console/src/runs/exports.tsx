import type { Plan } from "@tripmate/contracts";
import { CalendarPlus, Printer } from "lucide-react";
import { useState } from "react";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { PaperCopy } from "../sharing/travellers-sheet.tsx";
import { useBranding } from "../sharing/use-branding.ts";
import { CopyButton } from "../ui/copy-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { saveFile } from "../ui/save-file.ts";

/** A plan without dates first asks when it starts. */
function CalendarButton({ id, plan }: { id: string; plan: Plan }) {
  const client = useClient();
  const task = useTask();
  const [asking, setAsking] = useState(false);
  const [start, setStart] = useState("");
  const dated = plan.days.some(({ date }) => date !== null);

  function download() {
    task.start(async () => {
      if (!dated && !start) throw new Error("Choose the first day.");
      const query = { format: "ics", start_date: dated ? undefined : start } as const;
      const reply = await client.fetch("getPlan", { params: { id }, query });
      saveFile(await reply.blob(), `${plan.title}.ics`);
      setAsking(false);
    });
  }

  return (
    <>
      <button className="button small" onClick={dated ? download : () => setAsking(true)}>
        <CalendarPlus />
        Calendar
      </button>
      {asking ? (
        <Dialog
          title="When does the trip start?"
          onClose={() => setAsking(false)}
          onSubmit={download}
          confirm={<button className="button primary">Download</button>}
        >
          <p className="muted">This plan has no dates, and a calendar needs them.</p>
          <label className="field">
            First day
            <input
              type="date"
              required
              value={start}
              onChange={(event) => setStart(event.target.value)}
            />
          </label>
          <ErrorNotice error={task.error} />
        </Dialog>
      ) : (
        <ErrorNotice error={task.error} />
      )}
    </>
  );
}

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
