import fc from "fast-check";
import { expect, test } from "vitest";
import { afterAttempt } from "./outcome.ts";
import { readNotifierSettings } from "./settings.ts";

const { delaysMs } = readNotifierSettings({});
const FRESH = { status: "pending", attempts: [], failures: 0, next_attempt_at: null };

const attempt = (delivery, reply, { now = 0, jitter = 0 } = {}) =>
  afterAttempt(delivery, { reply, startedAt: now, endedAt: now, jitter }, delaysMs);

test.each([
  [{ status: 200 }, "delivered"],
  [{ status: 299 }, "delivered"],
  [{ status: 301 }, "pending"],
  [{ status: 404 }, "pending"],
  [{ status: 503 }, "pending"],
  [{ error: "timeout" }, "pending"],
  [{ status: 410 }, "failed"],
  [{ error: "address_refused" }, "failed"],
])("%j leaves it %s", (reply, status) => {
  const after = attempt(FRESH, reply);
  expect(after.status).toBe(status);
  expect(after.next_attempt_at !== null).toBe(status === "pending");
});

test.each([
  ["90", 90_000],
  ["Thu, 01 Jan 1970 00:05:00 GMT", 300_000],
  ["9".repeat(400), 3_600_000],
  ["1", 2000],
  ["soon", 2000],
])("Retry-After sets the delay, within bounds (%#)", (retryAfter, delay) => {
  expect(Date.parse(attempt(FRESH, { status: 429, retryAfter }).next_attempt_at)).toBe(delay);
});

test("a late failure does not undo a delivery", () => {
  const delivered = attempt(FRESH, { status: 200 });
  const after = attempt(delivered, { error: "timeout" });
  expect(after).toMatchObject({ status: "delivered", next_attempt_at: null });
});

test("the log keeps the last twenty attempts", () => {
  const statuses = Array.from({ length: 25 }, (_, at) => 500 + at);
  const { attempts } = statuses.reduce((delivery, status) => attempt(delivery, { status }), FRESH);
  expect(attempts.map(({ http_status }) => http_status)).toEqual(statuses.slice(5));
});

test("a receiver that always fails is tried for a day, and then no more", () => {
  const jitters = fc.double({ min: 0, max: 1, noNaN: true });
  const property = fc.property(jitters, fc.option(fc.string()), (jitter, retryAfter) => {
    let delivery = FRESH;
    let now = 0;
    while (delivery.status === "pending") {
      delivery = attempt(delivery, { status: 500, retryAfter }, { now, jitter });
      if (delivery.next_attempt_at) now = Date.parse(delivery.next_attempt_at);
    }
    expect(delivery.attempts).toHaveLength(12);
    expect(now / 3_600_000).toBeGreaterThan(24);
    expect(now / 3_600_000).toBeLessThan(36);
  });
  fc.assert(property, { seed: 4 });
});
