import type { QueueStatus } from "@tripmate/contracts";
import type { Finding } from "./finding.ts";

function fixForNoWorker({ name, outside_agent: agent }: QueueStatus): string {
  return agent
    ? `Run \`tripmate serve\` with the file of ${agent}, or \`tripmate agents remove ${agent}\`.`
    : `Run \`tripmate serve ${name}\`, or scale that service up.`;
}

function checkQueue(status: QueueStatus): Finding[] {
  const { name: queue, workers, waiting, active, paused } = status;
  const name = `queue ${queue}`;
  const findings: Finding[] = [];
  const backlog = waiting + active;
  if (workers === 0) {
    findings.push({
      name,
      // An idle queue may have been scaled to zero on purpose.
      status: backlog > 0 ? "failed" : "warning",
      detail: `no worker, and a backlog of ${backlog}`,
      fix: fixForNoWorker(status),
    });
  }
  if (paused) {
    const fix = `Run \`tripmate queues resume ${queue}\`.`;
    findings.push({ name, status: "warning", detail: `paused, with ${waiting} waiting`, fix });
  }
  return findings;
}

export function checkQueues(queues: QueueStatus[]): Finding[] {
  const name = "queues";
  if (queues.every(({ workers, waiting, active }) => workers + waiting + active === 0)) {
    const fix =
      "Run `tripmate up`. If a fleet is running, compare its REDIS_URL and TRIPMATE_PREFIX.";
    const outside = queues.filter((queue) => queue.outside_agent).flatMap(checkQueue);
    return [{ name, status: "warning", detail: "no worker is connected", fix }, ...outside];
  }
  const findings = queues.flatMap(checkQueue);
  return findings.length > 0 ? findings : [{ name, status: "ok", detail: "each has a worker" }];
}
