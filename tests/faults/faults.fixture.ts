import { vi } from "vitest";
import type { FleetProcess } from "../harness/fleet-process.ts";
import type { Fleet } from "../harness/index.ts";
import { park } from "../approvals.fixture.ts";

/** For what gives no event to wait on, such as a key's expiry or a probe's answer. */
export const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { timeout: 100_000, interval: 200 });

export const probe = async (target: FleetProcess, path: "readyz" | "healthz") =>
  (await fetch(`${target.opsUrl}/${path}`)).status;

/** Approves a parked run, and gives it once it has settled again. */
export async function approve({ client }: Pick<Fleet, "client">, id: string) {
  const { approval } = await client.wait(id);
  await client.decide(approval?.id ?? "none", { action: "approve" });
  return client.wait(id);
}

/** One run from start to end, which needs most of the fleet to be working. */
export async function planTrip(fleet: Pick<Fleet, "client">) {
  return approve(fleet, (await park(fleet.client)).id);
}

export const times = <Result>(count: number, make: () => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, make));
