import { useStore } from "@tripmate/testing/redis";
import { expect, onTestFinished, test } from "vitest";
import { openEssays } from "./essay.fixture.ts";
import { followEvents } from "./watch.ts";

const store = useStore();

test("a long history is followed in small pages, each event once", async () => {
  const { engine, subscriptions, start, close } = openEssays(store());
  onTestFinished(close);
  const { runs } = engine;
  const id = await start();
  const run = await runs.readRecord(id);
  for (const size of [...Array(30).fill(5000), 100_000, 1]) {
    await runs.append(run, { type: "text", at: 0, data: { text: "x".repeat(size) } });
  }

  const following = { id, after: 1, readContext: () => runs.readRecord(id), isOver: () => true };
  const { signal } = new AbortController();
  const pages = [];
  for await (const { events } of followEvents({ runs, subscriptions }, following, signal)) {
    pages.push(events);
  }
  expect(pages.flat()).toEqual(await runs.readEvents(id, 1));
  expect(pages.map(({ length }) => length)).toEqual([4, 4, 4, 4, 4, 4, 4, 3, 1]);
});
