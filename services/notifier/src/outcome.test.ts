import fc from "fast-check";
import { expect, test } from "vitest";
import { afterAttempt, beforeAttempt } from "./outcome.ts";
import { readNotifierSettings } from "./settings.ts";

const { delaysMs } = readNotifierSettings({});
const FRESH = { status: "pending", attempts: [], failures: 0, next_attempt_at: null };

const LEASE_MS = 20_000;

const begin = (delivery, now) => beforeAttempt(delivery, now, LEASE_MS);
const end = (delivery, reply, now, jitter = 0) =>
  afterAttempt(delivery, { reply, startedAt: now, endedAt: now, jitter }, delaysMs);
const attempt = (delivery, reply, { now = 0, jitter = 0 } = {}) =>
  end(begin({ ...delivery, status: "pending", next_attempt_at: null }, now), reply, now, jitter);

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

test("no attempt begins while another has time left, or after a success", () => {
  expect(begin(begin(FRESH, 0), LEASE_MS - 1)).toBeNull();
  expect(begin(attempt(FRESH, { status: 200 }), LEASE_MS)).toBeNull();
});

test("a late failure does not undo a delivery", () => {
  const delivered = end(begin(begin(FRESH, 0), LEASE_MS), { status: 200 }, LEASE_MS);
  const after = end(delivered, { error: "timeout" }, 0);
  expect(after).toMatchObject({ status: "delivered", next_attempt_at: null });
});

test("a late success ends the retries, and still shows why it was repeated", () => {
  const failed = end(begin(begin(FRESH, 0), LEASE_MS), { status: 500 }, LEASE_MS);
  expect(end(failed, { status: 204 }, 0)).toMatchObject({
    status: "delivered",
    next_attempt_at: null,
    attempts: [{ http_status: 204, error: "outcome_late" }, { http_status: 500 }],
  });
});

test("whatever is lost, late or stored twice, each attempt is logged once, with its cause", () => {
  const reply = fc.constantFrom({ status: 204 }, { status: 500 }, { error: "timeout" });
  const step = fc.oneof(fc.constantFrom("begin", "begin", "redeliver"), fc.nat());
  const steps = fc.array(fc.tuple(step, reply), { maxLength: 19, size: "max" });
  const property = fc.property(steps, (script) => {
    let delivery = FRESH;
    const sent = [];
    for (const [at, [action, answer]] of script.entries()) {
      const now = at * 86_400_000;
      if (action === "redeliver") {
        delivery = { ...delivery, status: "pending", redeliveryAsked: true };
      } else if (action === "begin") {
        const begun = begin(delivery, now);
        if (begun) sent.push({ now, answer });
        delivery = begun ?? delivery;
      } else if (sent.length > 0) {
        const one = sent[action % sent.length];
        delivery = end(delivery, one.answer, one.now);
      }
    }
    const logged = [...delivery.attempts, ...(delivery.sending ? [delivery.sending] : [])];
    expect(logged.map(({ at }) => Date.parse(at))).toEqual(sent.map(({ now }) => now));
    for (const [at, { redelivery }] of logged.entries()) {
      const before = logged[at - 1];
      if (before?.http_status === 204 && before.error === null) expect(redelivery).toBe(true);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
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
