import { expect, test, vi } from "vitest";
import { createResolver } from "./resolver.ts";

const ANSWER = [{ address: "192.0.2.1", family: 4 }];

/** Names that begin with "dead" fail, but not before `giveUp` is called. */
function open() {
  let giveUp;
  const givenUp = new Promise((resolve) => (giveUp = resolve));
  const lookUp = vi.fn(async (host) => {
    if (!host.startsWith("dead")) return ANSWER;
    await givenUp;
    throw new Error("EAI_AGAIN");
  });
  const resolve = createResolver(lookUp);
  return {
    giveUp,
    asked: () => lookUp.mock.calls.flat(),
    ask: (host, tenant = "acme", signal = new AbortController().signal) =>
      resolve({ host, tenant }, signal).catch(({ message }) => message),
  };
}

test("callers share a look-up in flight, and the next one asks again", async () => {
  const { ask, asked } = open();
  expect(await Promise.all(["a", "a", "b"].map((host) => ask(host)))).toEqual(
    Array(3).fill(ANSWER),
  );
  await ask("a");
  expect(asked()).toEqual(["a", "b", "a"]);
});

test("a tenant's dead names hold one thread, and another tenant does not wait for them", async () => {
  const { ask, asked, giveUp } = open();
  const impatient = new AbortController();
  const dead = [ask("dead1"), ask("dead2", "acme", impatient.signal), ask("dead3")];
  expect(await ask("alive", "other")).toEqual(ANSWER);
  expect(asked()).toEqual(["dead1", "alive"]);

  impatient.abort(new Error("timeout"));
  await dead[1];
  giveUp();
  expect(await Promise.all(dead)).toEqual(["EAI_AGAIN", "timeout", "EAI_AGAIN"]);
  expect(asked()).toEqual(["dead1", "alive", "dead3"]);
});

test("a dead name holds up neither its tenant's known receivers nor a plain address", async () => {
  const { ask, asked } = open();
  await ask("known");
  void ask("dead");
  expect(await Promise.all([ask("known"), ask("192.0.2.1")])).toEqual([ANSWER, ANSWER]);
  expect(asked()).toEqual(["known", "dead"]);
});
