import type { Approval } from "@tripmate/contracts";
import { UserRoundPen } from "lucide-react";
import { useState } from "react";
import { useClient } from "../api/connection.tsx";
import { fieldFaultOf } from "../api/errors.ts";
import { useTask } from "../api/use-task.ts";
import { Dialog } from "../ui/dialog.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { TextField } from "../ui/text-field.tsx";

interface ReassignProps {
  approval: Approval;
  reload: () => Promise<unknown>;
}

export function Reassign({ approval: { id, approvers }, reload }: ReassignProps) {
  const client = useClient();
  const task = useTask();
  const [names, setNames] = useState<string | null>(null);
  const fault = fieldFaultOf(task.error, "approvers");

  function open() {
    task.clearError();
    setNames(approvers.join("\n"));
  }

  async function reassign(typed: string) {
    const body = { approvers: typed.split("\n").filter((line) => line.trim()) };
    await client.call("reassign", { params: { id }, body }).finally(reload);
    setNames(null);
  }

  return (
    <>
      <button className="button small" onClick={open}>
        <UserRoundPen />
        Reassign
      </button>
      {names !== null && (
        <Dialog
          title="Give this approval to somebody else"
          onClose={() => setNames(null)}
          onSubmit={() => task.start(() => reassign(names))}
          confirm={
            <button className="button primary" aria-busy={task.busy}>
              Reassign
            </button>
          }
        >
          <p className="muted">Every link that has been sent stops working. The deadline stays.</p>
          <TextField
            label="Approvers, one on each line"
            rows={3}
            required
            value={names}
            onChange={setNames}
            fault={fault}
          />
          {!fault && <ErrorNotice error={task.error} />}
        </Dialog>
      )}
    </>
  );
}
