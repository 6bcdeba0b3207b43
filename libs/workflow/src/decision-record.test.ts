import { expect, test } from "vitest";
import { decisionKeepingOf } from "./decision-record.ts";

const DAY_MS = 86_400_000;

test("a decision's record is kept for a year by default", () => {
  expect(decisionKeepingOf({ prefix: "tripmate", isCluster: false }, {}).keptMs).toBe(365 * DAY_MS);
});
