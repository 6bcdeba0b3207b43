import { expect, onTestFinished, test, vi } from "vitest";
import { MemoryCache } from "./memory-cache.ts";

test("the oldest entries make room for new ones", () => {
  const cache = new MemoryCache();
  for (const key of ["a", "b", "b", "c"]) cache.set(key, "x".repeat(900_000));
  expect(["a", "b", "c"].filter((key) => cache.get(key))).toEqual(["b", "c"]);
});

test("entries expire", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const cache = new MemoryCache();
  cache.set("a", "{}");
  vi.advanceTimersByTime(11 * 60_000);
  expect(cache.get("a")).toBeUndefined();
});
