import fc from "fast-check";
import { expect, test } from "vitest";
import { SLOTS, Turnstile } from "./turnstile.ts";

const urlOf = (server, path) => new URL(`https://s${server}.example/${path}`);

test("those turned away are spread out, at the pace that the receiver shows", () => {
  const turnstile = new Turnstile();
  for (let request = 0; request < 16; request++) turnstile.enter("a", urlOf(0, 0), 0);
  const times = Array.from(
    { length: 1000 },
    () => turnstile.enter("a", urlOf(0, 0), 1599).comeBackAt,
  );
  expect(times.slice(0, 3)).toEqual([1699, 1799, 1899]);
  expect(times.at(-1)).toBe(1599 + 60_000);
});

test("a request waits exactly when its path has 16 in flight or its server 64", () => {
  const step = fc.record({
    server: fc.constantFrom(0, 0, 0, 1),
    path: fc.constantFrom(0, 0, 0, 1, 2, 3, 4, 5),
    leaver: fc.option(fc.nat(), { freq: 2 }),
  });
  const reasons = new Set();
  const property = fc.property(fc.array(step, { minLength: 400, maxLength: 400 }), (steps) => {
    const turnstile = new Turnstile();
    const inFlight = [];
    for (const [now, { server, path, leaver }] of steps.entries()) {
      const onServer = inFlight.filter((one) => one.server === server);
      const pathIsFull = onServer.filter((one) => one.path === path).length === 16;
      const turn = turnstile.enter("a", urlOf(server, `${path}?run=${now}`), now);
      if (pathIsFull || onServer.length === 64) {
        expect(turn.comeBackAt).toBeGreaterThan(now);
        reasons.add(pathIsFull ? "path" : "server");
      } else {
        expect(turn).toHaveProperty("leave");
        inFlight.push({ server, path, ...turn });
      }
      if (leaver !== null) inFlight.splice(leaver % inFlight.length, 1)[0].leave();
    }
  });
  fc.assert(property, { seed: 4, numRuns: 10 });
  expect(reasons).toEqual(new Set(["path", "server"]));
});

/** The turns that a tenant gets when it asks for a thousand, none of which ends. */
function flood(turnstile, tenant, urlAt = (at) => urlOf(at, at)) {
  const turns = Array.from({ length: 1000 }, (_, at) => turnstile.enter(tenant, urlAt(at), 0));
  return turns.filter((turn) => "leave" in turn);
}

test("a tenant holds a quarter of the slots at most, however many URLs it has", () => {
  const turnstile = new Turnstile();
  const turns = flood(turnstile, "a");
  expect(turns).toHaveLength(SLOTS / 4);
  for (const { leave } of turns) leave();
  expect(flood(turnstile, "a")).toHaveLength(SLOTS / 4);
});

test("a tenant whose paths hang on a shared server does not keep another from it", () => {
  const turnstile = new Turnstile();
  expect(flood(turnstile, "a", (at) => urlOf(0, at))).toHaveLength(64);
  expect(turnstile.enter("b", urlOf(0, 0), 0)).toHaveProperty("leave");
});

test("the first twenty tenants that hang each get slots, and the pool is never overdrawn", () => {
  const turnstile = new Turnstile();
  const held = Array.from({ length: 30 }, (_, at) => flood(turnstile, `t${at}`).length);
  expect(held.slice(0, 20)).not.toContain(0);
  expect(held.reduce((sum, count) => sum + count)).toBe(SLOTS);
});
