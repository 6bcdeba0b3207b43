import { ApiEvent } from "@tripmate/contracts";
import { Webhook } from "standardwebhooks";

/**
 * Gives the event in a webhook, or throws if its signature is wrong or over five minutes old.
 * `body` must be the text as received, not parsed and serialised again.
 */
export function verifyWebhook(
  body: string,
  headers: Readonly<Record<string, string | string[] | undefined>>,
  secret: string,
): ApiEvent {
  const names = ["webhook-id", "webhook-timestamp", "webhook-signature"];
  const signed = Object.fromEntries(names.map((name) => [name, String(headers[name] ?? "")]));
  return ApiEvent.parse(new Webhook(secret).verify(body, signed));
}
