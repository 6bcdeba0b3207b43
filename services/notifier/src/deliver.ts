import type { Endpoint } from "@tripmate/contracts";
import { logFieldsOf } from "@tripmate/engine";
import type { StoredDelivery } from "@tripmate/webhooks";
import { viewEvent, type LinkSigner, type TripRun } from "@tripmate/workflow";
import { Webhook } from "standardwebhooks";
import type { Mailroom } from "./fan-out.ts";
import { attempts, tracedAttempt } from "./observe.ts";
import { afterAttempt } from "./outcome.ts";
import { post, type Message, type Reply } from "./post.ts";
import type { Resolver } from "./resolver.ts";
import type { NotifierSettings } from "./settings.ts";
import type { Turnstile } from "./turnstile.ts";

export interface Courier extends Mailroom {
  signer: LinkSigner;
  turnstile: Turnstile;
  resolve: Resolver;
  settings: NotifierSettings;
}

async function compose(
  { engine, endpoints, signer }: Courier,
  { tenant, run_id, eventNumber, endpoint_id }: StoredDelivery,
): Promise<(Message & { endpoint: Endpoint | null; run: TripRun }) | { error: string }> {
  const run = (await engine.runs.read(run_id))?.run;
  const [stored] = await engine.runs.readEvents(run_id, eventNumber - 1);
  if (!run || !stored) return { error: "run_deleted" };
  const endpoint = endpoint_id === null ? null : await endpoints.find(tenant, endpoint_id);
  const url = endpoint_id === null ? run.meta.callbackUrl : endpoint?.url;
  if (!url) return { error: "endpoint_removed" };
  if (endpoint?.disabled) return { error: "endpoint_disabled" };

  // The submitter chose the callback URL, so approvers' personal links never go there.
  const event = viewEvent(run, stored, { signer, links: endpoint ? "all" : "shared" });
  const body = JSON.stringify(event);
  const now = new Date();
  const secrets = await endpoints.secrets(tenant, endpoint_id);
  const headers = {
    "content-type": "application/json",
    "user-agent": "TripMate",
    "webhook-id": event.id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": secrets
      .map((secret) => new Webhook(secret).sign(event.id, now, body))
      .join(" "),
  };
  return { url: new URL(url), headers, body, endpoint, run };
}

async function record(
  { deliveries, engine, settings }: Courier,
  id: string,
  reply: Reply,
  startedAt: number,
  run?: TripRun,
) {
  const attempt = { reply, startedAt, endedAt: Date.now(), jitter: Math.random() };
  const delivery = await deliveries.update(id, (before) =>
    afterAttempt(before, attempt, settings.delaysMs),
  );
  if (!delivery) return;
  const { status, run_id, tenant } = delivery;
  attempts.inc({ status });
  if (status === "delivered") return;
  const ids = run ? logFieldsOf(run) : { run_id, tenant };
  engine.log.warn({ delivery: id, ...ids, ...reply }, "webhook not delivered");
}

/** Makes one attempt, which sets the time of the next. Gives a time only if it had to wait its turn. */
export async function deliver(courier: Courier, id: string): Promise<number | null> {
  const delivery = await courier.deliveries.find(id);
  if (delivery?.status !== "pending") return null;
  const message = await compose(courier, delivery);
  const startedAt = Date.now();
  if ("error" in message) {
    await record(courier, id, message, startedAt);
    return null;
  }

  const turn = courier.turnstile.enter(message.url, startedAt);
  if ("comeBackAt" in turn) return turn.comeBackAt;
  const reply = await tracedAttempt(message, delivery, () =>
    post(message, courier.settings, courier.resolve),
  ).finally(turn.leave);
  if (message.endpoint && "status" in reply && reply.status === 410) {
    await courier.endpoints.disable(delivery.tenant, message.endpoint);
  }
  await record(courier, id, reply, startedAt, message.run);
  return null;
}
