import { useStore } from "@tripmate/testing/redis";
import { describe, expect, it } from "vitest";
import { commit } from "./commit.ts";

const store = useStore();

describe("a commit", () => {
  const request = (key, token) => ({
    key,
    expected: "",
    token,
    writes: [
      ["HSET", key, "token", token],
      ["HINCRBY", key, "count", 1],
    ],
  });

  it("wins once when it is sent twice, and another from the same read loses", async () => {
    const outcomes = [];
    for (const token of ["a", "a", "b"]) {
      outcomes.push((await commit(store(), request("twice", token))).outcome);
    }
    expect(outcomes).toEqual(["won", "won", "lost"]);
    expect(await store().redis.hget("twice", "count")).toBe("1");
  });

  it("writes nothing when a guard refuses", async () => {
    await store().redis.set("{slot}taken", 1);
    const guards = ["free", "taken"].map((name) => ({
      name,
      read: ["EXISTS", `{slot}${name}`],
      limit: 1,
    }));
    const result = await commit(store(), { ...request("{slot}guarded", "a"), guards });
    expect(result).toEqual({ outcome: "refused", guard: "taken" });
    expect(await store().redis.exists("{slot}guarded")).toBe(0);
  });
});
