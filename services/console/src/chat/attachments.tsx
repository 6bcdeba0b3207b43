import type { Thread } from "@tripmate/contracts";
import { FileText, X } from "lucide-react";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { useSinglePress } from "../ui/double-press.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { detach } from "./sending.ts";

/** The files that the assistant can read in a thread, each with a button that takes it away. */
export function Attachments({
  thread,
  reload,
}: {
  thread: Thread;
  reload: () => Promise<unknown>;
}) {
  const client = useClient();
  const task = useTask();
  const onPress = useSinglePress(task.busy);
  const remove = (name: string) => task.start(() => detach(client, thread.id, name).then(reload));
  if (thread.attachments.length === 0) return null;
  return (
    <>
      <ul className="files" aria-label="Attachments">
        {thread.attachments.map(({ name }) => (
          <li key={name} className="file">
            <FileText />
            {name}
            <button aria-label={`Detach ${name}`} title="Detach" {...onPress(() => remove(name))}>
              <X />
            </button>
          </li>
        ))}
      </ul>
      {thread.attachments.flatMap(({ name, warnings = [] }) =>
        warnings.map((warning, at) => (
          <p key={`${at} ${name}`} className="fine-print" role="note">
            {name}: {warning}
          </p>
        )),
      )}
      <ErrorNotice error={task.error} />
    </>
  );
}
