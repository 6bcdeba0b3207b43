// Needs openssl, and a Redis that was built with TLS.
import { execFileSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "@tripmate/platform/ports";
import { expect, onTestFinished, test } from "vitest";
import { startFleet } from "../harness/index.ts";
import { planTrip } from "./faults.fixture.ts";

test("the fleet works over TLS, and refuses a certificate that it does not trust", async () => {
  const folder = await mkdtemp(join(tmpdir(), "tripmate-tls-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const [certificate, key] = [join(folder, "redis.crt"), join(folder, "redis.key")];
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...request, "-out", certificate, "-keyout", key], { stdio: "pipe" });

  const port = await freePort();
  const REDIS_URL = `rediss://localhost:${port}`;
  const tls = { port, "cert-file": certificate, "key-file": key, "auth-clients": "no" };
  const fleet = await startFleet({
    redisArgs: Object.entries(tls).flatMap(([name, value]) => [`--tls-${name}`, String(value)]),
    serviceEnv: { gateway: { REDIS_URL, NODE_EXTRA_CA_CERTS: certificate } },
  });
  onTestFinished(() => fleet.close());
  expect((await planTrip(fleet)).status).toBe("completed");
  expect(await fleet.store.redis.client("LIST")).toContain(`laddr=127.0.0.1:${port} `);

  const untrusting = await fleet.cli(["serve", "notifier"], { env: { REDIS_URL } });
  expect(untrusting.code).not.toBe(0);
  expect(untrusting.stderr).toMatch(/REDIS_URL: .*self.signed certificate/);
});
