import type { Plan } from "@tripmate/contracts";
import { CalendarPlus, Printer } from "lucide-react";
import { useState } from "react";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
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

export function Exports({ id, plan, markdown }: { id: string; plan: Plan; markdown: string }) {
  return (
    <>
      <CopyButton text={markdown} label="Copy" />
      <button className="button small" onClick={() => print()}>
        <Printer />
        Print or PDF
      </button>
      {plan.days.length > 0 && <CalendarButton id={id} plan={plan} />}
    </>
  );
}
