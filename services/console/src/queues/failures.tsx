import type { FailedRun } from "@tripmate/contracts";
import { counted } from "@tripmate/travel/render/text";
import { RotateCw } from "lucide-react";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { When } from "../ui/time.tsx";

const SHOWN = 3;

interface FailuresProps {
  name: string;
  count: number;
  reload: () => Promise<unknown>;
}

/** The latest runs that failed at a queue's step, and a retry of them all. */
export function Failures({ name, count, reload }: FailuresProps) {
  const client = useClient();
  const task = useTask();
  const params = { name };
  const latest = useSWR<{ data: FailedRun[] }, unknown>(["failures", name, count], () =>
    client.call("listFailures", { params, query: { limit: SHOWN } }),
  );

  async function retryAll() {
    let cursor: string | undefined;
    do {
      const page = await client.call("retryFailed", { params, query: { cursor } });
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
    await Promise.all([reload(), latest.mutate()]);
  }

  return (
    <Notice tone="bad" title={`${counted(count, "run")} failed here`}>
      <ul className="bullets">
        {latest.data?.data.map(({ run_id, tenant, code, message, failed_at }) => (
          <li key={run_id}>
            {message}
            <p className="fine-print">
              {code} · {tenant} · {run_id} · <When at={failed_at} />
            </p>
          </li>
        ))}
      </ul>
      <button className="button small" aria-busy={task.busy} onClick={() => task.start(retryAll)}>
        <RotateCw />
        Retry {counted(count, "run")}
      </button>
      <ErrorNotice error={task.error} />
      <ErrorNotice error={latest.error} />
    </Notice>
  );
}
