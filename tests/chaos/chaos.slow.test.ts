import { expect, test } from "vitest";
import { runChaos } from "./chaos.ts";

test("nothing is lost through a round of kills, freezes and outages", async () => {
  const report = await runChaos({
    runs: 52,
    seed: 1,
    limitSeconds: 480,
    callers: 100,
    gapSeconds: 1.6,
    small: true,
    cluster: true,
    archive: true,
  });

  expect(report.violations).toEqual([]);
  const targets = ["worker", "gateway", "approval", "notifier", "assistant", "redis", "database"];
  expect(Object.keys(report.faults)).toEqual(
    expect.arrayContaining([
      ...targets.flatMap((target) => [`SIGKILL ${target}`, `SIGSTOP ${target}`]),
      "failover",
      ...["hang", 429, 500].flatMap((mishap) => [`model ${mishap}`, `receiver ${mishap}`]),
    ]),
  );
  expect(Object.keys(report.endings)).toEqual([
    "blocked",
    "cancelled",
    "completed",
    "expired",
    "rejected",
  ]);
}, 720_000);
