// An OpenID Connect provider: oidc-provider, with a form that asks only for an account's name.
import { generateKeyPairSync } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import Provider, { type KoaContextWithOIDC } from "oidc-provider";
import { serveOnLoopback } from "./loopback.ts";

const CLIENT = { client_id: "tripmate", client_secret: "a-client-secret-for-tests" };
const FORM = `<!doctype html><title>Provider</title><link rel="icon" href="data:,">
  <form method="post"><label>Account <input name="account"></label>
  <button>Continue</button><button name="cancel">Cancel</button></form>`;

/** Each account's claims, by its subject. */
type Accounts = Record<string, Record<string, unknown>>;

/** Nobody is asked for consent, as with an employer's own applications. */
async function grantEverything({ oidc }: KoaContextWithOIDC) {
  const accountId = oidc.session?.accountId;
  const grant = new oidc.provider.Grant({ clientId: CLIENT.client_id, accountId });
  grant.addOIDCScope("openid email profile");
  await grant.save();
  return grant;
}

function createProvider(issuer: string, accounts: Accounts, redirect_uris: string[]): Provider {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  return new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris }],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["a-cookie-key-for-tests"] },
    claims: { email: ["email", "email_verified"], profile: ["name", "groups", "org", "manager"] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    loadExistingGrant: grantEverything,
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ ...accounts[sub], sub }) }),
  });
}

async function interact(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  if (request.method === "GET") {
    return void response.writeHead(200, { "content-type": "text/html" }).end(FORM);
  }
  const form = new URLSearchParams(await text(request));
  const login = { accountId: form.get("account") ?? "" };
  const result = form.has("cancel") ? { error: "access_denied" } : { login };
  await provider.interactionFinished(request, response, result);
}

/** It is down until `open` is called, since a fleet's address is known only once it has started. */
export async function startOidcProvider(accounts: Accounts) {
  const down: RequestListener = (_, response) => void response.writeHead(503).end();
  let listener = down;
  /** The address and the referrer of each request. */
  const seen: string[] = [];
  const server = await serveOnLoopback((request, response) => {
    seen.push(`${request.url ?? ""} ${request.headers.referer ?? ""}`);
    listener(request, response.setHeader("referrer-policy", "no-referrer"));
  });
  return {
    issuer: server.origin,
    seen,
    env: {
      TRIPMATE_OIDC_ISSUER: server.origin,
      TRIPMATE_OIDC_CLIENT_ID: CLIENT.client_id,
      TRIPMATE_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    },
    open(publicUrls: string[]): void {
      const callbacks = publicUrls.map((url) => `${url}/auth/callback`);
      const provider = createProvider(server.origin, accounts, callbacks);
      const answer = provider.callback();
      listener = (request, response) =>
        void (request.url?.startsWith("/interaction/")
          ? interact(provider, request, response)
          : answer(request, response));
    },
    close: server.close,
  };
}
