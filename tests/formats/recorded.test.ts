import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { TripMateClient } from "@tripmate/client";
import { startModel } from "@tripmate/testing/model";
import { startReceiver } from "@tripmate/testing/receiver";
import { startTestRedis } from "@tripmate/testing/redis-server";
import { tripModel } from "@tripmate/testing/trip-model";
import { Redis } from "ioredis";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { eventsOf, postTo } from "../approvals.fixture.ts";
import { calling, repeatLast } from "../assistant/chat.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { innerWordsIn, textOfPage } from "../planning/inner-words.fixture.ts";
import { sightNames } from "../understanding/plans.fixture.ts";
import { loadDump } from "./dump.ts";
import { CURRENT_RECORDING, PUBLIC_URL, Recording, RECORDINGS, settingsAt } from "./recording.ts";

const HOUR_MS = 3_600_000;
const names = readdirSync(RECORDINGS);

test("the current formats have been recorded, by `npm run record-format`", () => {
  expect(names).toContain(CURRENT_RECORDING);
});

/** A fleet over a Redis that holds the recording, an hour after it was made. */
async function reopen(name) {
  const model = await startModel({ handler: tripModel });
  const [receiver, redis] = await Promise.all([startReceiver(), startTestRedis()]);
  // The receiver's port is the one thing that cannot be as it was.
  const text = readFileSync(join(RECORDINGS, name), "utf8");
  const moved = text.replaceAll(JSON.parse(text).receiver_url, receiver.url);
  const recording = Recording.parse(JSON.parse(moved));
  const loader = new Redis(redis.url);
  await loadDump(loader, recording.keys);
  loader.disconnect();

  const later = settingsAt(Date.parse(recording.clock) + HOUR_MS);
  const fleet = await startFleet({
    env: { ...model.env, ...later, REDIS_URL: redis.url, TRIPMATE_WEBHOOK_ALLOW: receiver.host },
  });
  const client = new TripMateClient({ url: fleet.url, apiKey: recording.api_key });
  async function close() {
    await fleet.close();
    await Promise.all([model.close(), receiver.close(), redis.close()]);
  }
  return { model, receiver, fleet, client, recording, close };
}

describe.each(names)("what was stored as %s", (name) => {
  let model, receiver, fleet, client, recording, close;

  beforeAll(async () => {
    ({ model, receiver, fleet, client, recording, close } = await reopen(name));
  });
  afterAll(() => close());

  test("reads as it did, with the key that was made then", async () => {
    const { run, thread } = recording;
    const listed = await client.call("listRuns", { query: { external_id: run.external_id } });
    expect(listed.data).toMatchObject([run]);
    expect((await client.call("listApprovals")).data).toMatchObject([{ id: run.approval.id }]);
    expect((await client.call("listThreads")).data).toMatchObject([{ id: thread.id }]);
    expect(await client.call("getThread", { params: { id: thread.id } })).toMatchObject(thread);
  });

  test("is shown without the inner words that it was stored with", async () => {
    const { id, plan } = recording.run;
    expect(innerWordsIn(plan.gaps.join())).toContain("AVIATION_STACK_API_KEY");
    const [markdown, html] = [await client.plan(id, "md"), await client.plan(id, "html")];
    expect(innerWordsIn(markdown + textOfPage(html))).toEqual([]);
    expect(html).toMatch(/Day 3[^]*Airlines and airport names were not checked/);
  });

  test("has its pending webhook delivered, signed with the endpoint's secret", async () => {
    const { event, headers, body } = await receiver.waitFor(() => true);
    expect(event).toMatchObject({ type: "approval.requested", data: { run_id: recording.run.id } });
    const sentAt = new Date(headers["webhook-timestamp"] * 1000);
    const signature = new Webhook(recording.endpoint_secret).sign(event.id, sentAt, body);
    expect(headers["webhook-signature"]).toBe(signature);
  });

  test("is revised by the link that was sent then, and approved", async () => {
    const { id, approval, plan } = recording.run;
    const link = approval.resume_url.replace(PUBLIC_URL, fleet.url);
    const revision = { action: "revise", feedback: "Make it 4 days" };
    expect((await postTo(link, revision)).status).toBe(202);
    const revised = await client.wait(id);
    expect([plan.days.length, revised.plan.days.length]).toEqual([3, 4]);

    await client.decide(revised.approval.id, { action: "approve" });
    expect(await client.wait(id)).toMatchObject({ status: "completed", plan: revised.plan });
    const events = await eventsOf(client, id);
    expect([events[0].type, events.at(-1).type]).toEqual(["run.queued", "run.completed"]);
  });

  test("goes on as a conversation, with its history and its attachment", async () => {
    const { thread, document } = recording;
    const params = { id: thread.id };
    model.script(calling("read_document", { name: document.name }), repeatLast);
    await client.call("sendMessage", { params, body: { content: "Read it again" } });

    const { messages } = await client.call("getThread", { params, query: { wait: 60 } });
    expect(messages.slice(0, -2)).toMatchObject(thread.messages);
    expect(messages.at(-1).content).toContain(document.text);
    const prompt = model.requests.at(-1).body.messages.map(({ content }) => content);
    expect(prompt).toEqual(expect.arrayContaining(thread.messages.map(({ content }) => content)));
  });
});

// A draft is decided once, so each decision needs the recording afresh.
describe("the draft that was parked in format 1", () => {
  async function decideStoredDraft(decision) {
    const { client, recording, close } = await reopen("trip-1.thread-1.json");
    onTestFinished(close);
    await client.decide(recording.run.approval.id, decision);
    return { draft: recording.run.plan, run: await client.wait(recording.run.id) };
  }

  test("is approved as it stands", async () => {
    const { draft, run } = await decideStoredDraft({ action: "approve" });
    expect(run.status).toBe("completed");
    expect(run.plan).toEqual(draft);
    expect(run.final_response).toContain("Day 3");
    expect(run.final_response).not.toContain("Not as requested");
  });

  test("is edited by hand, and keeps its other sights", async () => {
    const { client, recording, close } = await reopen("trip-1.thread-1.json");
    onTestFinished(close);
    const { id, approval, plan: draft } = recording.run;
    const [first, ...others] = sightNames(draft);
    const edits = [
      { kind: "remove", name: first },
      { kind: "nights", place: draft.stays[0].place, nights: 3 },
    ];
    const { plan, preview_hash } = await client.preview(approval.id, edits);
    expect(plan.days).toHaveLength(4);
    expect(sightNames(plan)).not.toContain(first);
    expect(sightNames(plan)).toEqual(expect.arrayContaining(others));
    await client.decide(approval.id, { action: "amend", edits, preview_hash });
    expect(await client.wait(id)).toMatchObject({ status: "completed", plan });
  });

  test("is amended, and keeps what the feedback did not touch", async () => {
    const { draft, run } = await decideStoredDraft({ action: "amend", feedback: "Make it 4 days" });
    expect(run).toMatchObject({ status: "completed", plan: { amended: true, route: draft.route } });
    expect(run.plan.days).toHaveLength(4);
    const sightsOnDayTwo = ({ days }) => sightNames({ days: [days[1]] }).sort();
    expect(sightsOnDayTwo(run.plan)).toEqual(sightsOnDayTwo(draft));
    expect(run.plan.stays).toMatchObject([{ name: draft.stays[0].name, nights: 3 }]);

    const faresOf = ({ budget }) => budget.items.find(({ category }) => category === "flights");
    expect(faresOf(run.plan).amount).toBe(faresOf(draft).amount);
    expect(run.plan.budget).toMatchObject({ limit: 5000, currency: "EUR" });
    const met = run.plan.requirements.filter(({ status }) => status === "met");
    expect(met.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["origin", "stop", "dates", "party", "budget", "length"]),
    );
  });
});
