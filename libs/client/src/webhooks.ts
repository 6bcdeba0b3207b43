import { ApiEvent } from "@tripmate/contracts";
import { Webhook } from "standardwebhooks";

/**
 * Gives the event in a webhook, or throws if its signature is wrong or over five minutes old.
 * `body` must be the text as received, not parsed and serialised again.
 */
export function verifyWebhook(
  body: string,
  headers: Headers | Readonly<Record<string, string | string[] | undefined>>,
  secret: string,
): ApiEvent {
  const given = headers instanceof Headers ? [...headers] : Object.entries(headers);
  const signed = Object.fromEntries(given.map(([name, value]) => [name, String(value ?? "")]));
  return ApiEvent.parse(new Webhook(secret).verify(body, signed));
}
