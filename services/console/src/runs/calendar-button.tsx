import type { Plan } from "@tripmate/contracts";
import { CalendarPlus } from "lucide-react";
import { useState } from "react";
import { useClient } from "../api/connection.tsx";
import { fieldFaultOf } from "../api/errors.ts";
import { useTask } from "../api/use-task.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { saveFile } from "../ui/save-file.ts";
import { TextField } from "../ui/text-field.tsx";

type Download = (start?: string) => Promise<void>;

/** A date field is blank until it has a real day, but takes years of up to six digits. */
const WHOLE_DATE = /^\d{4}-/;

function StartDialog({ download, onClose }: { download: Download; onClose: () => void }) {
  const task = useTask();
  const [start, setStart] = useState("");
  const [wasTried, setTried] = useState(false);
  const isWhole = WHOLE_DATE.test(start);
  const fault =
    wasTried && !isWhole
      ? "Choose a day of the calendar, with a year of four digits."
      : fieldFaultOf(task.error, "start_date");

  function submit() {
    setTried(true);
    if (isWhole) task.start(() => download(start).then(onClose));
  }

  return (
    <Dialog
      title="When does the trip start?"
      onClose={onClose}
      onSubmit={submit}
      confirm={<button className="button primary">Download</button>}
    >
      <p className="muted">This plan has no dates, and a calendar needs them.</p>
      <TextField
        label="First day"
        type="date"
        required
        value={start}
        onChange={setStart}
        fault={fault}
      />
      {!fault && <ErrorNotice error={task.error} />}
    </Dialog>
  );
}

/** A plan without dates first asks when it starts. */
export function CalendarButton({ id, plan }: { id: string; plan: Plan }) {
  const client = useClient();
  const task = useTask();
  const [asking, setAsking] = useState(false);
  const isDated = plan.days.some(({ date }) => date !== null);

  const download: Download = async (start_date) => {
    const query = { format: "ics", start_date } as const;
    const reply = await client.fetch("getPlan", { params: { id }, query });
    saveFile(await reply.blob(), `${plan.title}.ics`);
  };

  return (
    <>
      <button
        className="button small"
        onClick={() => (isDated ? task.start(download) : setAsking(true))}
      >
        <CalendarPlus />
        Calendar
      </button>
      {asking && <StartDialog download={download} onClose={() => setAsking(false)} />}
      <ErrorNotice error={task.error} />
    </>
  );
}
