import type { Endpoint } from "@tripmate/contracts";
import type { NumberedEvent } from "@tripmate/engine";
import { isSignInRequired } from "@tripmate/http/sign-in-rule";
import type { EndpointStore, StoredDelivery } from "@tripmate/webhooks";
import {
  readableStateOf,
  viewEvent,
  type LinkSigner,
  type TripEngine,
  type TripSnapshot,
} from "@tripmate/workflow";
import { Webhook } from "standardwebhooks";
import type { Mailer } from "./mail/mailer.ts";
import { consoleLinkOf } from "./notice/console-link.ts";
import { newsOf } from "./notice/news.ts";
import { slackMessageOf } from "./notice/slack.ts";
import { teamsMessageOf } from "./notice/teams.ts";
import { noticeOf, type Trip } from "./notice/wording.ts";
import { SUPERSEDED, type Outgoing, type Reply } from "./outgoing.ts";
import type { Message } from "./post.ts";

export interface Sources {
  engine: TripEngine;
  endpoints: EndpointStore;
  signer: LinkSigner;
  publicUrl: string;
  /** Null if mail is off. */
  mailer: Mailer | null;
  post: (message: Message) => Promise<Reply>;
}

const CHAT_FORMATS = { slack: slackMessageOf, teams: teamsMessageOf };

const tripOf = async ({ store }: TripEngine, snapshot: TripSnapshot): Promise<Trip> => ({
  run: snapshot.run,
  plan: readableStateOf(snapshot).state.plan,
  requiresSignIn: await isSignInRequired(store, snapshot.run.tenant),
});

/** Null for a chat message that is out of date. */
async function payloadOf(
  { engine, signer, publicUrl }: Sources,
  snapshot: TripSnapshot,
  event: NumberedEvent,
  endpoint: Endpoint | null,
): Promise<object | null> {
  const { run } = snapshot;
  // The submitter chose the callback URL, so approvers' personal links never go there.
  if (!endpoint) return viewEvent(run, event, { signer, links: "submitter" });
  if (endpoint.format === "standard") return viewEvent(run, event, { signer, links: "all" });
  const news = newsOf(run, event, Date.now());
  if (!news) return null;
  // Everybody in a channel could use a signed link, the requester too, so it gets none.
  const link = consoleLinkOf(publicUrl, run.id, news);
  return CHAT_FORMATS[endpoint.format](noticeOf(await tripOf(engine, snapshot), news, link));
}

function signedHeaders(id: string, body: string, secrets: string[]): Message["headers"] {
  const now = new Date();
  return {
    "content-type": "application/json",
    "user-agent": "TripMate",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": secrets.map((secret) => new Webhook(secret).sign(id, now, body)).join(" "),
  };
}

async function composeWebhook(
  sources: Sources,
  { tenant, endpoint_id, event_id }: StoredDelivery,
  snapshot: TripSnapshot,
  event: NumberedEvent,
): Promise<Outgoing | { error: string }> {
  const { endpoints, post } = sources;
  const { run } = snapshot;
  const endpoint = endpoint_id === null ? null : await endpoints.find(tenant, endpoint_id);
  const address = endpoint_id === null ? run.meta.callbackUrl : endpoint?.url;
  if (!address) return { error: "endpoint_removed" };
  if (endpoint?.disabled) return { error: "endpoint_disabled" };

  const payload = await payloadOf(sources, snapshot, event, endpoint);
  if (!payload) return { error: SUPERSEDED };
  const url = new URL(address);
  const body = JSON.stringify(payload);
  const headers = signedHeaders(event_id, body, await endpoints.secrets(tenant, endpoint_id));
  return { run, destination: url, endpoint, send: () => post({ tenant, url, headers, body }) };
}

/** What a delivery sends, built from its run, or the reason why there can be nothing. */
export async function compose(
  sources: Sources,
  delivery: StoredDelivery,
): Promise<Outgoing | { error: string }> {
  const { engine, mailer } = sources;
  const { id, run_id, eventNumber, created_at, recipient } = delivery;
  const [event] = await engine.runs.readEvents(run_id, eventNumber - 1);
  const snapshot = await engine.runs.read(run_id);
  if (!snapshot) return { error: "run_deleted" };
  // After a failover, another event may have taken its place in the run's history.
  if (event?.at !== Date.parse(created_at)) return { error: "event_lost" };
  if (!recipient) return composeWebhook(sources, delivery, snapshot, event);

  const news = newsOf(snapshot.run, event, Date.now());
  if (!news) return { error: SUPERSEDED };
  return (
    mailer?.compose(await tripOf(engine, snapshot), news, { id, recipient }) ?? {
      error: "mail_off",
    }
  );
}
