import type { LucideIcon } from "lucide-react";
import { useState } from "react";
import { useTask } from "../api/use-task.ts";
import { Dialog } from "./dialog.tsx";
import { ErrorNotice } from "./notice.tsx";

interface ConfirmButtonProps {
  label: string;
  icon: LucideIcon;
  question: string;
  consequence: string;
  act: () => Promise<unknown>;
}

/** For what cannot be undone. */
export function ConfirmButton(props: ConfirmButtonProps) {
  const { label, icon: Icon, question, consequence, act } = props;
  const [asking, setAsking] = useState(false);
  const task = useTask();
  function close() {
    setAsking(false);
    task.clearError();
  }
  return (
    <>
      <button className="button small" onClick={() => setAsking(true)}>
        <Icon />
        {label}
      </button>
      {asking && (
        <Dialog
          title={question}
          onClose={close}
          onSubmit={() => task.start(() => act().then(close))}
          confirm={
            <button className="button danger" aria-busy={task.busy}>
              {label}
            </button>
          }
        >
          <p className="muted">{consequence}</p>
          <ErrorNotice error={task.error} />
        </Dialog>
      )}
    </>
  );
}
