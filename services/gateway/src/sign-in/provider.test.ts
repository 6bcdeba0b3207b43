import { tooLargeIn } from "@tripmate/platform/byte-limit";
import { flood } from "@tripmate/testing/flood";
import { serveOnLoopback } from "@tripmate/testing/loopback";
import { expect, onTestFinished, test } from "vitest";
import { createProvider } from "./provider.ts";

const ATTEMPT = { state: "state", nonce: "nonce", verifier: "v".repeat(43) };

test.each(["/.well-known/openid-configuration", "/token"])(
  "an endless reply from %s is cut off at the limit",
  async (endless) => {
    let closed;
    const { origin, close } = await serveOnLoopback((request, response) => {
      if (request.url === endless) return void (closed = flood(response, { piece: " " }));
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ issuer: origin, token_endpoint: `${origin}/token` }));
    });
    onTestFinished(close);
    const provider = createProvider({ issuer: origin, clientId: "fleet" }, `${origin}/callback`);

    const error = await provider.redeem(ATTEMPT, "?code=1&state=state").catch((thrown) => thrown);
    expect(tooLargeIn(error)?.message).toBe("a reply of over 1 MB");
    await closed;
  },
);
