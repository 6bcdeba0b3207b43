import type { Endpoint } from "@tripmate/contracts";
import type { EndpointStore, StoredDelivery } from "@tripmate/webhooks";
import { viewEvent, type LinkSigner, type TripEngine, type TripRun } from "@tripmate/workflow";
import { Webhook } from "standardwebhooks";
import type { Message } from "./post.ts";

interface Sources {
  engine: TripEngine;
  endpoints: EndpointStore;
  signer: LinkSigner;
}

interface Composed extends Message {
  /** Null for the run's callback URL. */
  endpoint: Endpoint | null;
  run: TripRun;
}

/** The signed request for a delivery, built from its run, or the reason why there can be none. */
export async function compose(
  { engine, endpoints, signer }: Sources,
  { tenant, run_id, eventNumber, endpoint_id, created_at }: StoredDelivery,
): Promise<Composed | { error: string }> {
  const [stored] = await engine.runs.readEvents(run_id, eventNumber - 1);
  const run = (await engine.runs.read(run_id))?.run;
  if (!run) return { error: "run_deleted" };
  // After a failover, another event may have taken its place in the run's history.
  if (stored?.at !== Date.parse(created_at)) return { error: "event_lost" };
  const endpoint = endpoint_id === null ? null : await endpoints.find(tenant, endpoint_id);
  const url = endpoint_id === null ? run.meta.callbackUrl : endpoint?.url;
  if (!url) return { error: "endpoint_removed" };
  if (endpoint?.disabled) return { error: "endpoint_disabled" };

  // The submitter chose the callback URL, so approvers' personal links never go there.
  const event = viewEvent(run, stored, { signer, links: endpoint ? "all" : "submitter" });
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
