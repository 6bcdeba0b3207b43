import { setMaxListeners } from "node:events";
import { expect, test } from "vitest";
import { openStreamPool } from "./stream-pool.ts";

test("each tenant leaves at least as many streams as it takes, whatever its own limit", () => {
  const pool = openStreamPool({ env: { TRIPMATE_GATEWAY_STREAMS: "16" } });
  const closing = new AbortController();
  function takeAll(tenant) {
    try {
      pool.take({ tenant, limits: { open_streams: 100 } }, closing.signal);
    } catch (error) {
      expect(error).toMatchObject({ code: "too_many_streams" });
      return 0;
    }
    return 1 + takeAll(tenant);
  }
  setMaxListeners(16, closing.signal);
  expect(["a", "b", "c"].map(takeAll)).toEqual([8, 4, 2]);
});
