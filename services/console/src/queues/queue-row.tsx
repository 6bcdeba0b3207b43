import type { QueueStatus } from "@tripmate/contracts";
import { Pause, Play, Trash2 } from "lucide-react";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { useSinglePress } from "../ui/double-press.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { formatDuration } from "../ui/time.tsx";
import { Failures } from "./failures.tsx";

function Health({ queue }: { queue: QueueStatus }) {
  if (queue.paused) return <span className="badge warn">Paused</span>;
  if (queue.workers === 0) return <span className="badge bad">No workers</span>;
  return <span className="badge good">Running</span>;
}

function notesOn({ outside_agent, concurrency, rate_limit, delayed }: QueueStatus): string {
  const notes = [
    outside_agent && "Agent from outside",
    delayed > 0 && `${delayed} backing off`,
    concurrency && `At most ${concurrency} at once`,
    rate_limit && `At most ${rate_limit.jobs} in ${rate_limit.per_seconds} s`,
  ];
  return notes.filter(Boolean).join(" · ");
}

interface QueueRowProps {
  queue: QueueStatus;
  reload: () => Promise<unknown>;
}

export function QueueRow({ queue, reload }: QueueRowProps) {
  const client = useClient();
  const task = useTask();
  const onPress = useSinglePress(task.busy);
  const { name, paused, waiting, outside_agent } = queue;
  const figures = {
    Waiting: waiting,
    Oldest: waiting > 0 ? formatDuration(queue.oldest_wait_seconds * 1000) : "–",
    Active: queue.active,
    Workers: queue.workers,
    Failed: queue.failed_runs,
  };
  const toggle = () =>
    client.call(paused ? "resumeQueue" : "pauseQueue", { params: { name } }).then(reload);

  return (
    <li className="queue">
      <div className="queue-name">
        <h2>{name}</h2>
        <Health queue={queue} />
        <p className="fine-print">{notesOn(queue)}</p>
        {outside_agent && queue.workers === 0 && (
          <ConfirmButton
            label="Remove"
            icon={Trash2}
            question={`Remove ${outside_agent}?`}
            consequence="New runs will not select it, and those that wait for it go on without it."
            act={() => client.call("removeAgent", { params: { name: outside_agent } }).then(reload)}
          />
        )}
      </div>
      <dl>
        {Object.entries(figures).map(([term, value]) => (
          <div key={term} className={value === 0 || value === "–" ? "muted" : undefined}>
            <dt>{term}</dt>
            <dd>{value.toLocaleString("en")}</dd>
          </div>
        ))}
      </dl>
      <button
        className="button small"
        aria-label={`${paused ? "Resume" : "Pause"} ${name}`}
        aria-busy={task.busy}
        {...onPress(() => task.start(toggle))}
      >
        {paused ? <Play /> : <Pause />}
        {paused ? "Resume" : "Pause"}
      </button>
      <ErrorNotice error={task.error} />
      {queue.failed_runs > 0 && <Failures name={name} count={queue.failed_runs} reload={reload} />}
    </li>
  );
}
