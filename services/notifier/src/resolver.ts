import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { abortable } from "@tripmate/platform";

export type Resolver = (host: string, signal: AbortSignal) => Promise<LookupAddress[]>;

/**
 * A look-up holds one of Node's few threads and cannot be aborted. Callers therefore share the
 * one in flight for their name, so that a name which never resolves leaves threads for the others.
 */
export function createResolver(lookUp = (host: string) => lookup(host, { all: true })): Resolver {
  const inFlight = new Map<string, Promise<LookupAddress[]>>();
  return (host, signal) => {
    const answer = inFlight.get(host) ?? lookUp(host).finally(() => inFlight.delete(host));
    inFlight.set(host, answer);
    return abortable(answer, signal);
  };
}
