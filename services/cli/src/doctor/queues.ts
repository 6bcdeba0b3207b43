import type { QueueStatus } from "@tripmate/contracts";
import type { Finding } from "./finding.ts";

function checkQueue({ name: queue, workers, waiting, active, paused }: QueueStatus): Finding[] {
  const name = `queue ${queue}`;
  const findings: Finding[] = [];
  const backlog = waiting + active;
  if (workers === 0) {
    findings.push({
      name,
      // An idle queue may have been scaled to zero on purpose.
      status: backlog > 0 ? "failed" : "warning",
      detail: `no worker, and a backlog of ${backlog}`,
      fix: `Run \`tripmate serve ${queue}\`, or scale that service up.`,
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
    return [{ name, status: "warning", detail: "no worker is connected", fix }];
  }
  const findings = queues.flatMap(checkQueue);
  return findings.length > 0 ? findings : [{ name, status: "ok", detail: "each has a worker" }];
}
