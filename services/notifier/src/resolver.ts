import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { abortable } from "@tripmate/platform";
import { LRUCache } from "lru-cache";

export type Resolver = (
  question: { host: string; tenant: string },
  signal: AbortSignal,
) => Promise<LookupAddress[]>;

const LAST_ANSWERS = { max: 10_000, ttl: 600_000 };

/**
 * A look-up cannot be aborted, and holds one of the two threads that Node has for them. So callers
 * share the one in flight for their name, and a tenant has one at a time. While that one lasts, the
 * tenant's other names get their last answer, or wait if they have none.
 */
export function createResolver(lookUp = (host: string) => lookup(host, { all: true })): Resolver {
  const byHost = new Map<string, Promise<LookupAddress[]>>();
  const byTenant = new Map<string, Promise<unknown>>();
  const lastAnswers = new LRUCache<string, LookupAddress[]>(LAST_ANSWERS);

  function begin(host: string, tenant: string): Promise<LookupAddress[]> {
    const answer = lookUp(host).finally(() => {
      byHost.delete(host);
      byTenant.delete(tenant);
    });
    const over = answer.then(
      (addresses) => lastAnswers.set(host, addresses),
      () => lastAnswers.delete(host),
    );
    byHost.set(host, answer);
    byTenant.set(tenant, over);
    return answer;
  }

  return async ({ host, tenant }, signal) => {
    const family = isIP(host);
    if (family) return [{ address: host, family }];
    for (;;) {
      const [shared, busy] = [byHost.get(host), byTenant.get(tenant)];
      if (shared || !busy) return abortable(shared ?? begin(host, tenant), signal);
      const last = lastAnswers.get(host);
      if (last) return last;
      await abortable(busy, signal);
    }
  };
}
