import type { QueueStatus } from "@tripmate/contracts";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";
import { PageHeader } from "../ui/page-header.tsx";
import { Loaded } from "../ui/states.tsx";
import { QueueRow } from "./queue-row.tsx";

const REFRESH_MS = 2000;

function Totals({ queues }: { queues: QueueStatus[] }) {
  const totals = [
    ["Jobs waiting", "waiting"],
    ["Jobs active", "active"],
    ["Failed runs", "failed_runs"],
  ] as const;
  return (
    <div className="glance">
      <dl>
        {totals.map(([name, field]) => (
          <div key={field}>
            <dt>{name}</dt>
            <dd className="glance-value">
              {queues.reduce((sum, queue) => sum + queue[field], 0).toLocaleString("en")}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function QueuesPage() {
  const client = useClient();
  const resource = useSWR("queues", async () => (await client.call("listQueues")).data, {
    refreshInterval: REFRESH_MS,
  });
  return (
    <>
      <PageHeader title="Queues" eyebrow="The whole fleet, live" />
      <Loaded resource={resource}>
        {(queues) => (
          <>
            <Totals queues={queues} />
            <ul className="listing">
              {queues.map((queue) => (
                <QueueRow key={queue.name} queue={queue} reload={() => resource.mutate()} />
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </>
  );
}
