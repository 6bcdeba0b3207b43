import { readFile } from "node:fs/promises";
import { pathWith } from "@tripmate/testing/conda";
import { afterAll, beforeAll, expect, test } from "vitest";
import { park } from "../approvals.fixture.ts";
import { runGuide, startFleet } from "../harness/index.ts";

let PATH, fleet;
beforeAll(async () => {
  PATH = await pathWith({ name: "jq", packages: ["jq"], programs: ["jq"] });
  fleet = await startFleet({ env: { TRIPMATE_WEBHOOK_ALLOW: "127.0.0.1" } });
  // A first run loads code and data, which on a busy machine can stall this one process into a 503.
  await park(fleet.client);
});
afterAll(() => fleet?.close());

test.each([
  ["approving", ["completed", "completed", "completed"]],
  ["editing", ["completed"]],
  ["webhooks", ["completed"]],
  ["policy", ["completed", "completed"]],
])("the examples in docs/%s.md work as shown", async (page, endings) => {
  const guide = await readFile(new URL(`../../docs/${page}.md`, import.meta.url), "utf8");
  const key = await fleet.createKey({ tenant: page });
  await runGuide(guide, { PATH, TRIPMATE_URL: fleet.url, TRIPMATE_API_KEY: key });

  const client = await fleet.clientFor({ tenant: page });
  const { data } = await client.call("listRuns");
  const runs = await Promise.all(data.map(({ id }) => client.wait(id)));
  expect(runs.map(({ status }) => status)).toEqual(endings);
});
