import { startModel } from "@tripmate/testing/model";
import { PROVIDER_KEY } from "@tripmate/testing/providers/provider";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, beforeAll, expect, test } from "vitest";
import { calling, openThread } from "../assistant/chat.fixture.ts";
import { startFleet } from "../harness/index.ts";

/** One of each API, so that each is loaded from the bundle. */
const PROVIDER_OF = { "": "anthropic", _ITINERARY_AGENT: "deepseek", _ASSISTANT: "openai" };
const SECRETS = new RegExp(`private thought|sig_|${PROVIDER_KEY}`);

const servers = {};
let fleet;

beforeAll(async () => {
  const env = {};
  for (const [agent, provider] of Object.entries(PROVIDER_OF)) {
    servers[provider] = await startModel({ provider, handler: tripModel });
    for (const [name, value] of Object.entries(servers[provider].env)) {
      env[name.replace("TRIPMATE_MODEL", `TRIPMATE_MODEL${agent}`)] = value;
    }
  }
  fleet = await startFleet({ env });
});
afterAll(async () => {
  await fleet?.close();
  await Promise.all(Object.values(servers).map((server) => server.close()));
});

test("agents of one fleet plan with different providers", async () => {
  const { id } = await fleet.client.submit({ query: "Plan a 3-day trip to Dubai from Mumbai" });
  const run = await fleet.client.wait(id);

  expect(run.status).toBe("awaiting_approval");
  expect(run.steps.map(({ model }) => model)).toEqual(
    expect.arrayContaining(["anthropic:claude-opus-5-5", "deepseek:deepseek-v4-flash"]),
  );
  expect(JSON.stringify([run, fleet.logs.lines])).not.toMatch(SECRETS);
});

test("reasoning passes from job to job, and shows nowhere", async () => {
  const thread = await openThread(fleet.client);
  await thread.attach("note.txt", "Gate 14");
  const reading = calling("read_document", { name: "note.txt" });
  let midway;
  servers.openai.script(reading, reading, async () => {
    midway = await fleet.client.call("getThread", { params: thread.params });
    return { content: "Gate 14." };
  });

  const answer = await thread.ask("Which gate?");
  expect(answer).toMatchObject({ status: "completed", content: "Gate 14." });
  const { input } = servers.openai.requests.at(-1).sent;
  expect(input.filter(({ type }) => type === "reasoning")).toHaveLength(2);
  expect(servers.openai.refusals).toEqual([]);
  expect(JSON.stringify([midway, answer, fleet.logs.lines])).not.toMatch(SECRETS);
});
