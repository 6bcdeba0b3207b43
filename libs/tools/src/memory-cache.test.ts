import { expect, test } from "vitest";
import { createMemoryCache } from "./memory-cache.ts";

test("the oldest entries make room for new ones", () => {
  const cache = createMemoryCache();
  for (const key of ["a", "b", "b", "c"]) cache.set(key, "x".repeat(900_000));
  expect(["a", "b", "c"].filter((key) => cache.get(key))).toEqual(["b", "c"]);
});

test("entries expire", () => {
  const cache = createMemoryCache();
  cache.set("a", "{}");
  expect(cache.getRemainingTTL("a")).toBeLessThan(Infinity);
});
