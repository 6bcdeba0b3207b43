import { once } from "node:events";
import { request } from "node:http";
import { TENANT_ROUTES } from "@tripmate/contracts";
import { createLogger, SettingError } from "@tripmate/platform";
import { startProcess } from "@tripmate/platform/process";
import { startTestRedis } from "@tripmate/testing/redis";
import { expect, onTestFinished, test, vi } from "vitest";
import { Api } from "./api.ts";
import { createKeyStore } from "./keys.ts";
import { listen } from "./server.ts";

const KEY = "a-bootstrap-key-for-tests";

test("a request is never handled by a process in which a later service cannot start", async () => {
  const redis = await startTestRedis();
  onTestFinished(() => redis.close());
  const handler = vi.fn(() => Promise.resolve({}));
  let url, outcome;
  const services = {
    async listening(host) {
      const api = new Api(host);
      api.route(TENANT_ROUTES.whoAmI, handler);
      ({ url } = await listen(host, { api, port: { variable: "PORT", fallback: 0 } }));
      return { url };
    },
    async misconfigured() {
      // The server's "100 Continue" shows that it has the request.
      const headers = { authorization: `Bearer ${KEY}`, expect: "100-continue" };
      const sent = request(`${url}/v1/me`, { headers }).end();
      outcome = once(sent, "response").catch((error) => error);
      await once(sent, "continue");
      throw new SettingError("TRIPMATE_MODEL", "is not valid");
    },
  };

  const env = { REDIS_URL: redis.url, TRIPMATE_BOOTSTRAP_KEY: KEY };
  const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
  const starting = startProcess(services, { env, log, mcpServerScript: String });
  await expect(starting).rejects.toThrow("TRIPMATE_MODEL");
  expect(await outcome).toMatchObject({ code: "ECONNRESET" });
  expect(handler).not.toHaveBeenCalled();
});

test("a tenant that leaves large replies unread is refused until it lets go, and no other is", async () => {
  const redis = await startTestRedis();
  const large = { text: "a".repeat(20 * 2 ** 20) };
  let url, otherKey;
  const services = {
    async listening(host) {
      const api = new Api(host);
      api.route(TENANT_ROUTES.whoAmI, () => Promise.resolve(large));
      const other = { tenant: "other", role: "admin", name: "other" };
      otherKey = (await createKeyStore(host.store).create(other)).key;
      ({ url } = await listen(host, { api, port: { variable: "PORT", fallback: 0 } }));
      return { url };
    },
  };
  const env = { REDIS_URL: redis.url, TRIPMATE_BOOTSTRAP_KEY: KEY };
  const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
  const running = await startProcess(services, { env, log, mcpServerScript: String });
  const replies = [];
  onTestFinished(async () => {
    for (const reply of replies) reply.destroy();
    await running.stop();
    await redis.close();
  });
  async function statusFor(key) {
    const sent = request(`${url}/v1/me`, { headers: { authorization: `Bearer ${key}` } }).end();
    const [reply] = await once(sent, "response");
    replies.push(reply);
    return reply.statusCode;
  }

  const statuses = await Promise.all(Array.from({ length: 10 }, () => statusFor(KEY)));
  expect(statuses.toSorted()).toEqual([...Array(4).fill(200), ...Array(6).fill(429)]);
  expect(await statusFor(otherKey)).toBe(200);
  for (const reply of replies) reply.destroy();
  await expect.poll(() => statusFor(KEY), { timeout: 30_000 }).toBe(200);
});
