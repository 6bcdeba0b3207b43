import { logFieldsOf } from "@tripmate/engine";
import type { LinkSigner, TripRun } from "@tripmate/workflow";
import { compose } from "./compose.ts";
import type { Mailroom } from "./fan-out.ts";
import { attemptCounter, tracedAttempt } from "./observe.ts";
import { afterAttempt } from "./outcome.ts";
import { post, type Reply } from "./post.ts";
import type { Resolver } from "./resolver.ts";
import type { NotifierSettings } from "./settings.ts";
import type { Turnstile } from "./turnstile.ts";

export interface Courier extends Mailroom {
  signer: LinkSigner;
  turnstile: Turnstile;
  resolve: Resolver;
  settings: NotifierSettings;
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
  attemptCounter.inc({ status });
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
