// The event streams that one gateway holds open, shared among its tenants.
import { LimitSettings, tryLater, type Caller } from "@tripmate/http";
import { readSettings, type Host } from "@tripmate/platform";
import pLimit from "p-limit";

/** Redis buffers each reply, so a crowd of streams, waits or large reads must not all read at once. */
const READS_AT_ONCE = 32;
const RETRY_SECONDS = 5;

/** For `host.shared`. */
export function openStreamPool({ env }: Pick<Host, "env">) {
  let free = readSettings(LimitSettings, env).TRIPMATE_GATEWAY_STREAMS;
  const openByTenant = new Map<string, number>();

  function count(tenant: string, change: 1 | -1): void {
    const open = (openByTenant.get(tenant) ?? 0) + change;
    if (open === 0) openByTenant.delete(tenant);
    else openByTenant.set(tenant, open);
    free -= change;
  }

  return {
    inTurn: pLimit(READS_AT_ONCE),

    /** Takes a place until `closed` aborts, or refuses. */
    take({ tenant, limits }: Pick<Caller, "tenant" | "limits">, closed: AbortSignal): void {
      const open = openByTenant.get(tenant) ?? 0;
      // No tenant holds more than it leaves, so a few busy ones cannot shut out the next.
      if (open >= Math.min(limits.open_streams, free)) {
        const detail = `The tenant has ${open} streams open on this gateway, which is its share.`;
        throw tryLater(429, "too_many_streams", detail, RETRY_SECONDS);
      }
      if (closed.aborted) return;
      count(tenant, 1);
      closed.addEventListener("abort", () => count(tenant, -1));
    },
  };
}
