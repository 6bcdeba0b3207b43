import { hostDueSet } from "@tripmate/engine";
import type { Service } from "@tripmate/platform";
import { createDeliveryLog, createEndpointStore } from "@tripmate/webhooks";
import { DUE_SETS, openLinkSigner, openTripEngine } from "@tripmate/workflow";
import { deliver, type Courier } from "./deliver.ts";
import { fanOut } from "./fan-out.ts";
import { createResolver } from "./resolver.ts";
import { readNotifierSettings } from "./settings.ts";
import { SLOTS, Turnstile } from "./turnstile.ts";

const POLL_MS = 200;
/** Deliveries in hand that hold no slot: they are being composed, or turned away. */
const WITHOUT_SLOT = 64;

export const service: Service = async (host) => {
  const { store } = host;
  const courier: Courier = {
    settings: readNotifierSettings(host.env),
    engine: host.shared(openTripEngine),
    signer: await host.shared(openLinkSigner),
    endpoints: createEndpointStore(store),
    deliveries: createDeliveryLog(store),
    turnstile: new Turnstile(),
    resolve: createResolver(),
    recording: new Set(),
  };

  hostDueSet(host, {
    key: courier.engine.runs.keys.due(DUE_SETS.notifier),
    handle: (runId) => fanOut(courier, runId).then(() => null),
    pollMs: POLL_MS,
  });
  hostDueSet(host, {
    key: courier.deliveries.dueKey,
    handle: (id) => deliver(courier, id),
    pollMs: POLL_MS,
    leaseMs: courier.settings.leaseMs,
    concurrency: SLOTS + WITHOUT_SLOT,
  });
  return {};
};
