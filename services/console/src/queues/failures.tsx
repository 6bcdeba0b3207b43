import type { FailureQuery } from "@tripmate/contracts";
import { counted } from "@tripmate/travel/render/text";
import { RotateCw } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { useClient } from "../api/connection.tsx";
import { usePages } from "../api/use-pages.ts";
import { useTask } from "../api/use-task.ts";
import { useSinglePress } from "../ui/double-press.ts";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { When } from "../ui/time.tsx";

const PAGE_LENGTH = 5;

interface FailuresProps {
  name: string;
  count: number;
  reload: () => Promise<unknown>;
}

/** The runs that failed at a queue's step, and a retry of one, of a tenant's or of them all. */
export function Failures({ name, count, reload }: FailuresProps) {
  const client = useClient();
  const task = useTask();
  const onPress = useSinglePress(task.busy);
  const params = { name };
  const failures = usePages(`failures/${name}`, (cursor) =>
    client.call("listFailures", { params, query: { cursor, limit: PAGE_LENGTH } }),
  );
  const refresh = useEffectEvent(failures.mutate);
  useEffect(() => void refresh(), [count]);

  const tenants = [...new Set(failures.data?.map(({ tenant }) => tenant))];
  const mayBeSeveralTenants = tenants.length > 1 || failures.showMore !== null;

  async function retry(filter: Pick<FailureQuery, "tenant" | "run_id">) {
    let cursor: string | undefined;
    do {
      const page = await client.call("retryFailed", { params, query: { ...filter, cursor } });
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
    await Promise.all([reload(), failures.mutate()]);
  }
  const retrying = (filter: Parameters<typeof retry>[0]) => ({
    className: "button small",
    "aria-busy": task.busy,
    ...onPress(() => task.start(() => retry(filter))),
  });

  return (
    <Notice tone="bad" title={`${counted(count, "run")} failed here`}>
      <ul className="failures">
        {failures.data?.map(({ run_id, tenant, code, message, failed_at }) => (
          <li key={run_id}>
            <div>
              {message}
              <p className="fine-print">
                {code} · {tenant} · {run_id} · <When at={failed_at} />
              </p>
            </div>
            <button aria-label={`Retry ${run_id}`} {...retrying({ run_id })}>
              Retry
            </button>
          </li>
        ))}
      </ul>
      {failures.showMore && (
        <button className="text-button" onClick={failures.showMore}>
          Show older
        </button>
      )}
      <div className="actions">
        <button {...retrying({})}>
          <RotateCw />
          Retry {counted(count, "run")}
        </button>
        {mayBeSeveralTenants &&
          tenants.map((tenant) => (
            <button key={tenant} {...retrying({ tenant })}>
              Retry those of {tenant}
            </button>
          ))}
      </div>
      <ErrorNotice error={task.error} />
      <ErrorNotice error={failures.error} />
    </Notice>
  );
}
