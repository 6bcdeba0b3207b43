import { setTimeout as sleep } from "node:timers/promises";
import { startModel } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import type { Fleet } from "../../harness/index.ts";
import { inParallel, millisecondsOf, residentMbOf, round } from "../measure.ts";
import { approve, draft, withFleet } from "./trips.ts";

const SETTLE_MS = 30_000;

const servicesOf = (fleet: Fleet) =>
  fleet.processes.filter(({ names }) => !names[0]?.startsWith("mcp-"));

/** Each service's time to ready, alone, and its memory when idle after some runs in model mode. */
export async function footprint() {
  const model = await startModel({ handler: tripModel, record: false });
  const services = await withFleet({ env: model.env }, async (fleet) => {
    const readyMs = new Map<unknown, number>();
    for (const service of servicesOf(fleet)) {
      await service.stop();
      readyMs.set(service, await millisecondsOf(() => service.start()));
      await sleep(1000);
    }
    await inParallel(20, 4, async () => approve(fleet.client, await draft(fleet.client)));
    await sleep(SETTLE_MS);
    return servicesOf(fleet).map((service) => ({
      service: service.names.join(),
      ready_ms: round(readyMs.get(service) ?? NaN),
      idle_mb: round(residentMbOf(service.pid ?? 0)),
    }));
  }).finally(() => model.close());
  return { services };
}
