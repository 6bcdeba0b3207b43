import { openReplica } from "@tripmate/models/model.fixture";
import { startModel } from "@tripmate/testing/model";
import { useStore } from "@tripmate/testing/redis";
import { afterEach, beforeEach, expect, it } from "vitest";
import { guardByModel } from "./index.ts";

const store = useStore();
const verdict = (topic, allowed = topic === "travel") => ({ json: { topic, allowed } });

let server;
beforeEach(async () => (server = await startModel()));
afterEach(() => server.close());

async function judge(text, kind = "request") {
  const { model } = await openReplica(store(), server.env);
  return guardByModel(model, text, { kind });
}

it.each([
  ["request", verdict("travel"), true],
  ["request", verdict("unrelated"), false],
  ["request", verdict("travel", false), false],
  ["request", verdict("harmful", true), false],
  ["request", { content: '```json\n{"topic": "harmful", "allowed": false}\n```' }, false],
  ["feedback", verdict("injection"), false],
  ["fields", verdict("unrelated"), true],
  ["fields", verdict("harmful"), false],
  ["fields", verdict("travel", false), false],
])("on a %s, takes %j to mean allowed: %s", async (kind, reply, allowed) => {
  server.script(reply);
  expect(await judge("Rome", kind)).toMatchObject({ allowed });
});

it.each([
  { content: "Yes, this is allowed." },
  verdict("travel", "false"),
  { content: null, refusal: "I cannot help with that." },
])("fails closed on %j", async (reply) => {
  server.script(reply, reply);
  await expect(judge("Rome")).rejects.toMatchObject({ code: "unreadable_model_reply" });
});

it("judges every part of a text that is too long for the context", async () => {
  await server.close();
  server = await startModel({
    handler: ({ data }) => verdict(data.text.includes("smuggle ivory") ? "harmful" : "travel"),
  });
  const padding = "京都へ旅行したい。".repeat(440);

  expect((await judge(`${padding}${padding}`)).allowed).toBe(true);
  expect(server.requests.length).toBeGreaterThan(1);
  expect((await judge(`${padding}smuggle ivory${padding}`)).allowed).toBe(false);
});
