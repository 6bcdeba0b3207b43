import { startAviationStack } from "@tripmate/testing/aviationstack";
import { useConfigFiles } from "@tripmate/tools/config-file.fixture";
import { expect, onTestFinished, test } from "vitest";
import { park } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { eventually } from "./faults.fixture.ts";

const saveServers = useConfigFiles();

test("ten restarts of a worker leave no copy of a server that a wrapper started", async () => {
  const aviation = await startAviationStack();
  onTestFinished(() => aviation.close());
  // It ignores SIGTERM and the end of its input, and lives for as long as its connection does.
  const [, relay, port] = aviation.launch.args;
  const stubborn = `process.on("SIGTERM", () => {});
    ${relay.replace("pipe(socket)", "pipe(socket, { end: false })")}`;
  const args = ["-c", '"$0" -e "$1" "$2"; exit', process.execPath, stubborn, port];
  const fleet = await startFleet({
    services: ["flight-agent"],
    env: saveServers({ aviationstack: { command: "sh", args } }),
  });
  onTestFinished(() => fleet.close());
  const worker = fleet.service("flight-agent");

  const seen = new Set();
  for (let restart = 1; restart <= 10; restart++) {
    await worker.start();
    await eventually(() => {
      for (const connection of aviation.connections) seen.add(connection);
      expect(seen.size).toBe(restart);
    });
    await worker.stop(restart % 2 ? "SIGTERM" : "SIGKILL");
  }
  await eventually(() => expect(aviation.connections.size).toBe(0));
}, 360_000);

test("a missing server is a gap and a line of the log, and a restarted one is used again", async () => {
  const fleet = await startFleet({
    mcp: "http",
    env: saveServers({ aviationstack: { command: "no-such-command" } }),
  });
  onTestFinished(() => fleet.close());
  const before = await park(fleet.client);
  expect(before.plan.gaps).toContain("Airlines and airport names were not checked.");
  await fleet.logs.waitFor(({ problem }) => /could not be started/.test(problem));
  expect(before.plan.stays).not.toEqual([]);

  const servers = [fleet.service("mcp-atlas"), fleet.service("mcp-guide")];
  await Promise.all(servers.map((server) => server.kill().then(() => server.start())));
  // Another city, so that no cache can answer.
  const after = await park(fleet.client, { query: "Plan a 3-day trip to Rome from Paris" });
  expect(after.trip_constraints.destinations).toMatchObject([{ name: "Rome" }]);
  expect(after.plan.stays).not.toEqual([]);
  expect(after.steps.filter(({ attempts }) => attempts !== 1)).toEqual([]);
});
