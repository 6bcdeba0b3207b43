// The code flow with PKCE. Loaded only when somebody signs in, or `doctor` asks.
import { ByteLimit } from "@tripmate/platform/byte-limit";
import { LRUCache } from "lru-cache";
import * as oidc from "openid-client";
import type { Vouched } from "./claims.ts";
import type { SignInSettings } from "./settings.ts";

/** The secrets of one attempt, which only its browser holds. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

const TIMEOUT_SECONDS = 10;
const MOST_MEGABYTES = 1;
/** Short, so that an outage is told on our page and not by the browser. */
const METADATA_TTL_MS = 60_000;

const fetchLimited: oidc.CustomFetch = async (url, { body = null, ...options }) =>
  new ByteLimit(MOST_MEGABYTES).apply(await fetch(url, { ...options, body }));

function clientAuthFor(secret: string | undefined): oidc.ClientAuth {
  if (!secret) return oidc.None();
  return (server, ...request) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    const method = takesPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic;
    method(secret)(server, ...request);
  };
}

export function discover({ issuer, clientId, clientSecret }: SignInSettings) {
  const url = new URL(issuer);
  // oxlint-disable-next-line typescript/no-deprecated -- The settings allow http only on loopback.
  const overHttp = url.protocol === "http:" ? [oidc.allowInsecureRequests] : [];
  return oidc.discovery(url, clientId, undefined, clientAuthFor(clientSecret), {
    execute: [...overHttp, oidc.enableNonRepudiationChecks],
    timeout: TIMEOUT_SECONDS,
    [oidc.customFetch]: fetchLimited,
  });
}

export function createProvider(settings: SignInSettings, callbackUrl: string) {
  const discovered = new LRUCache<string, oidc.Configuration>({
    max: 1,
    ttl: METADATA_TTL_MS,
    fetchMethod: () => discover(settings),
  });
  const readConfiguration = () => discovered.forceFetch(settings.issuer);

  return {
    /** With `afresh`, the provider asks who it is even if it knows. */
    async addressFor({ state, nonce, verifier }: Attempt, afresh: boolean): Promise<URL> {
      return oidc.buildAuthorizationUrl(await readConfiguration(), {
        redirect_uri: callbackUrl,
        scope: settings.scope,
        state,
        nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
        code_challenge_method: "S256",
        ...(afresh && { prompt: "login" }),
      });
    },

    /** `search` is the callback's query string. The tokens are used here and then dropped. */
    async redeem(attempt: Attempt, search: string): Promise<Vouched> {
      const configuration = await readConfiguration();
      const reply = new URL(callbackUrl + search);
      const tokens = await oidc.authorizationCodeGrant(configuration, reply, {
        expectedState: attempt.state,
        expectedNonce: attempt.nonce,
        pkceCodeVerifier: attempt.verifier,
      });
      const idToken = tokens.claims();
      if (!idToken) throw new Error("The provider sent no ID token");
      const userInfo = configuration.serverMetadata().userinfo_endpoint
        ? await oidc.fetchUserInfo(configuration, tokens.access_token, idToken.sub)
        : {};
      return { idToken, userInfo };
    },
  };
}

export type Provider = ReturnType<typeof createProvider>;
