import { archiveOf } from "@tripmate/archive";
import { hostDueSet } from "@tripmate/engine";
import { readPublicUrl, type Service } from "@tripmate/platform";
import { createDeliveryLog, createEndpointStore } from "@tripmate/webhooks";
import { DUE_SETS, openLinkSigner, openTripEngine } from "@tripmate/workflow";
import { deliver, type Courier } from "./deliver.ts";
import { fanOut } from "./fan-out.ts";
import type { LetterSources } from "./mail/letter.ts";
import { markMailOff } from "./mail/since.ts";
import { post } from "./post.ts";
import { createResolver } from "./resolver.ts";
import { readNotifierSettings, type NotifierSettings } from "./settings.ts";
import { SLOTS, Turnstile } from "./turnstile.ts";

const POLL_MS = 200;
/** Deliveries in hand that hold no slot: they are being composed, or turned away. */
const WITHOUT_SLOT = 64;

async function mailerFor(sources: LetterSources, { mail, timeoutMs }: NotifierSettings) {
  if (!mail) {
    await markMailOff(sources.store);
    return null;
  }
  const { openMailer } = await import("./mail/mailer.ts");
  return openMailer(sources, { ...mail, timeoutMs });
}

export const service: Service = async (host) => {
  const { store } = host;
  const settings = readNotifierSettings(host.env);
  const links = { signer: await host.shared(openLinkSigner), publicUrl: readPublicUrl(host.env) };
  const resolve = createResolver();
  const engine = host.shared(openTripEngine);
  const courier: Courier = {
    settings,
    ...links,
    engine,
    mailer: await mailerFor({ store, ...links }, settings),
    endpoints: createEndpointStore(store),
    deliveries: createDeliveryLog(store, archiveOf(engine)),
    turnstile: new Turnstile(),
    post: (message) => post(message, settings, resolve),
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
