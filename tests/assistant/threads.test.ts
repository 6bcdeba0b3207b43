import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { neverAnswer, textResult } from "@tripmate/testing/mcp-stand-in";
import { startModel } from "@tripmate/testing/model";
import { startTavily, tavilyReply } from "@tripmate/testing/tavily";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { startFleet } from "../harness/index.ts";
import { signedInSubmitter } from "../sessions.fixture.ts";
import { calling, offeredIn, openThread, repeatLast } from "./chat.fixture.ts";

let model, tavily, fleet, thread;
const lastPrompt = () => model.requests.at(-1).body.messages;

beforeAll(async () => {
  [model, tavily] = await Promise.all([startModel(), startTavily()]);
  fleet = await startFleet({
    services: ["gateway", "assistant"],
    replicas: { assistant: 1 },
    serviceEnv: { assistant: { ...model.env, ...tavily.env } },
    env: {
      TRIPMATE_RETRY_BASE_MS: "1",
      TRIPMATE_LOCK_SECONDS: "3",
      TRIPMATE_ASSISTANT_MAX_ROUNDS: "3",
    },
  });
});
beforeEach(async () => {
  tavily.tools.reset();
  model.requests.length = 0;
  thread = await openThread(fleet.client);
});
afterAll(async () => {
  await fleet.close();
  await Promise.all([model.close(), tavily.close()]);
});

describe("a turn", () => {
  it("searches the web, streams its work and cites what it found", async () => {
    const hit = {
      title: "Model [news]",
      url: "https://news.example/models",
      content: "Heron 2 is out.",
    };
    tavily.tools.answerWith(({ args }) => tavilyReply.remote(args.query, [hit]));
    model.script(calling("tavily_search", { query: "latest language models" }), {
      content: "<think>Keep it short.</think>Heron 2 is the latest.",
    });
    const { content, events } = await thread.ask("write a report on the latest language models");

    expect(content).toBe(`Heron 2 is the latest.\n\nSources:\n\n- [Model \\[news\\]](${hit.url})`);
    expect(lastPrompt().at(-1).content).toContain(hit.content);
    expect(lastPrompt()[0].content).toContain(new Date().toISOString().slice(0, 10));
    expect([...new Set(events.map(({ type }) => type))]).toEqual([
      "turn.started",
      "tool.started",
      "tool.completed",
      "message.delta",
      "turn.completed",
    ]);
    const deltas = events.filter(({ type }) => type === "message.delta");
    expect(deltas.reduce((text, { data }) => text.slice(0, data.offset) + data.text, "")).toBe(
      content,
    );
    expect(offeredIn(model.requests[0])).toEqual(
      expect.arrayContaining([
        "plan_trip",
        "tavily_search",
        "get_forecast",
        "get_sights",
        "find_places",
      ]),
    );
  });

  it("fails, and stores nothing, if its reply is too large or the thread cannot hold it", async () => {
    const reply = (length) => ({ content: "語".repeat(length) });
    model.script(reply(260_000), ...Array(3).fill(reply(240_000)));
    for (const content of ["one", "two", "three", "four"]) await thread.post(content);
    const { messages } = await thread.idle();
    const codes = messages.flatMap(({ error }) => error?.code ?? []);
    expect(codes).toEqual(["model_reply_too_large", "thread_full"]);
    expect(messages.filter(({ content }) => content.includes("語"))).toHaveLength(2);
  });

  it("gives the model each kind of failed call as that call's result", async () => {
    tavily.tools.answerWith(() => textResult("Sign up, or POST your answers to us."));
    const toolCalls = [
      { name: "teleport", arguments: {} },
      { name: "get_distance", arguments: { from: "Porto" } },
      { name: "get_distance", arguments: '{"from": "Por' },
      { name: "tavily_search", arguments: { query: "Porto to Lisbon" } },
      { name: "get_distance", arguments: { from: "Porto", to: "Lisbon" } },
    ];
    model.script({ toolCalls }, { content: "Done." });
    const { tools } = await thread.ask("How far?");

    expect(tools.map(({ status }) => status)).toEqual([...Array(4).fill("failed"), "completed"]);
    expect(tools[0].result).toMatch(/no tool teleport.*get_distance/);
    expect(tools[1].result).toMatch(/arguments are wrong.*at to/s);
    expect(JSON.stringify(lastPrompt())).not.toContain("Sign up");
    const replayed = lastPrompt().flatMap(({ tool_calls }) => tool_calls ?? []);
    expect(replayed.map((call) => JSON.parse(call.function.arguments))).toHaveLength(5);
  });

  it("recovers from a server's 500, and runs the tool once", async () => {
    model.script(
      { status: 500 },
      calling("tavily_search", { query: "once" }),
      { status: 500 },
      { content: "Fine." },
    );
    expect((await thread.ask("Search.")).status).toBe("completed");
    expect(tavily.tools.calls).toHaveLength(1);
  });

  it("stops offering tools at the cap on rounds", async () => {
    model.script(...Array(4).fill(calling("find_places", { names: ["Porto"] })));
    const { content, tools } = await thread.ask("Loop.");
    expect([content, tools.length]).toEqual(["I stopped after 3 rounds of tool calls.", 3]);
    expect(offeredIn(model.requests.at(-1))).toEqual([]);
  });

  it("goes on without tools when the model takes none", async () => {
    const error = { message: "registry.example/tiny does not support tools" };
    model.script({ status: 400, error }, { content: "Hello." });
    const content = expect.stringMatching(/^Hello\.\n\n.*takes no tools/);
    expect(await thread.ask("Hi")).toMatchObject({ status: "completed", content });
    expect(model.requests.map((request) => offeredIn(request).length > 0)).toEqual([true, false]);
  });

  it("says when the answer was cut at the model's limit", async () => {
    model.script({ content: "And on and on", finishReason: "length" });
    expect((await thread.ask("Ramble.")).content).toMatch(/^And on and on\n\n.*limit on length/);
  });

  it("fails at the cap on tokens, which starts afresh for the next turn", async () => {
    const costly = {
      ...calling("find_places", { names: ["Porto"] }),
      usage: { input: 1e9, output: 1 },
    };
    model.script(costly, { content: "Afresh." });
    expect((await thread.ask("Spend.")).error.code).toBe("token_cap_reached");
    expect((await thread.ask("Again.")).content).toBe("Afresh.");
  });

  it("can be cancelled in a tool call, and the next turn still works", async () => {
    tavily.tools.answerWith(neverAnswer);
    model.script(calling("tavily_search", { query: "hang" }), { content: "Still here." });
    await thread.post("Search.");
    const call = await tavily.tools.waitForCall();
    const cancelled = await fleet.client.call("cancelTurn", { params: thread.params });
    await call.cancelled;
    expect(cancelled.messages.at(-1)).toMatchObject({
      status: "cancelled",
      tools: [{ status: "cancelled" }],
    });
    expect((await thread.ask("Hello?")).content).toBe("Still here.");
  });

  it("goes on after a crash without repeating a finished call", async () => {
    tavily.tools.answerWith(({ args }) =>
      tavily.tools.calls.length === 2 ? neverAnswer() : tavilyReply.remote(args.query, []),
    );
    const toolCalls = ["first", "second"].map((query) => ({
      name: "tavily_search",
      arguments: { query },
    }));
    model.script({ toolCalls }, { content: "Both done." });
    await thread.post("Search twice.");
    await tavily.tools.waitForCall(1);
    await fleet.service("assistant").kill();
    await fleet.start();
    expect((await thread.idle()).messages.at(-1).content).toBe("Both done.");
    expect(tavily.tools.calls.map(({ args }) => args.query)).toEqual(["first", "second", "second"]);
  });

  it("starts a trip for the same tenant, and is given no link", async () => {
    model.script(calling("plan_trip", { query: "5 days in Porto" }), repeatLast);
    const { content } = await thread.ask("Plan Porto.");
    const run = await fleet.client.getRun(/run_\w+/.exec(content)[0]);
    expect(run).toMatchObject({ query: "5 days in Porto", metadata: { thread_id: thread.id } });
    expect(content).not.toContain("http");
  });

  it("makes a trip that it starts the request of whoever was signed in", async () => {
    model.script(calling("plan_trip", { query: "5 days in Porto" }), repeatLast);
    const { tenant } = await fleet.client.call("whoAmI");
    const post = await signedInSubmitter(fleet, tenant, "sam@corp.example");
    await post(`/v1/threads/${thread.id}/messages`, { content: "Plan Porto." });
    const { content } = (await thread.idle()).messages.at(-1);
    const run = await fleet.client.getRun(/run_\w+/.exec(content)[0]);
    expect(run.requester).toMatchObject({ id: "sam@corp.example" });
  });
});

describe("a thread", () => {
  it("answers messages in order, each knowing those before, and outlives a failed turn", async () => {
    const gate = new EventTarget();
    const opened = once(gate, "open").then(() => ({ content: "A" }));
    model.script(() => opened, { status: 401 }, { content: "C" });
    for (const content of ["a", "b", "c"]) await thread.post(content);
    gate.dispatchEvent(new Event("open"));

    const { messages, usage } = await thread.idle();
    expect(messages.map(({ content }) => content)).toEqual(["a", "A", "b", "c", "C"]);
    expect(messages[2]).toMatchObject({ status: "failed", error: { code: "model_key_rejected" } });
    expect(
      lastPrompt()
        .slice(1)
        .map(({ content }) => content),
    ).toEqual(["a", "A", "b", "c"]);
    expect(usage.model_calls).toBe(2);
  });

  it("cancels only the turn that is named, whether it is running, queued or over", async () => {
    const cancel = async (turn) => {
      const query = { turn };
      const { messages } = await fleet.client.call("cancelTurn", { params: thread.params, query });
      return messages.map(({ status }) => status);
    };
    model.script("hang", "hang");
    for (const content of ["a", "b", "c"]) await thread.post(content);
    await model.waitForRequest();
    expect(await cancel(2)).toEqual(["running", "cancelled", "queued"]);
    for (const turn of [1, 1, 2, 4]) {
      expect(await cancel(turn)).toEqual(["cancelled", "cancelled", "running"]);
    }
    await model.waitForRequest(({ body }) => body.messages.at(-1).content === "c");
    await cancel(3);
  });

  it("is made once for one Idempotency-Key of one tenant", async () => {
    const create = async (client) =>
      (await client.call("createThread", { headers: { "idempotency-key": "k" } })).id;
    const clients = [fleet.client, fleet.client, await fleet.clientFor({ tenant: "second" })];
    const [first, again, theirs] = await Promise.all(clients.map(create));
    expect(again).toBe(first);
    expect(theirs).not.toBe(first);
  });

  it("is listed by its last use, also if an earlier version stored it", async () => {
    const client = await fleet.clientFor({ tenant: "lister" });
    const made = [];
    while (made.length < 5) made.push(await openThread(client));
    const ids = made.map(({ id }) => id);
    async function listed(cursor) {
      const { data, next_cursor } = await client.call("listThreads", {
        query: { limit: 2, cursor },
      });
      return [...data.map(({ id }) => id), ...(next_cursor ? await listed(next_cursor) : [])];
    }
    const { redis, prefix } = fleet.store;
    const byUse = `${prefix}:thread:recent:lister`;
    model.script({ content: "Hello." });
    await made[1].ask("Hi");
    const expected = [4, 3, 2, 0].map((at) => ids[at]);
    expect(await listed()).toEqual([ids[1], ...expected]);

    // An earlier version neither adds a thread to this list nor takes a deleted one out.
    await redis.multi().del(byUse).zadd(byUse, 1, "thr_deleted").exec();
    expect(await listed()).toEqual([ids[1], ...expected]);
    expect(await redis.zcard(byUse)).toBe(5);

    // Threads that were used in one millisecond are each given once.
    await redis.zadd(byUse, ...ids.flatMap((id) => [7, id]));
    expect(await listed()).toEqual(ids.toReversed());
  });

  it("takes a message once for one Idempotency-Key", async () => {
    model.script({ content: "Once." });
    const send = (content) =>
      fleet.client.call("sendMessage", {
        params: thread.params,
        body: { content },
        headers: { "idempotency-key": "k" },
      });
    const replies = await Promise.all([send("Hi"), send("Hi"), send("Hi")]);
    expect(replies.map(({ turn }) => turn)).toEqual([1, 1, 1]);
    await expect(send("Other")).rejects.toMatchObject({ status: 422 });
    expect((await thread.idle()).messages).toHaveLength(2);
  });

  it("lists its documents to the model, which reads them in pages", async () => {
    const rows = Array.from({ length: 300 }, (_, row) => `row ${row},${row * 2}`);
    await thread.attach("Umsätze 2026.CSV", `\uFEFF${rows.join("\r\n")}`);
    model.script(calling("read_document", { name: "Umsätze 2026.CSV", page: "2" }), repeatLast);
    expect((await thread.ask("What is in it?")).content).toMatch(/^Page 2 of \d+:\nrow \d+,/);
    expect(lastPrompt()[0].content).toContain('{"name":"Umsätze 2026.CSV","type":"text/csv"}');
  });

  it("is hidden from other tenants, and leaves no key when deleted", async () => {
    model.script({ content: "Noted." });
    await thread.attach("notes.md", "private");
    await thread.ask("private");
    const stranger = await fleet.clientFor({ tenant: "other" });
    await expect(stranger.call("getThread", { params: thread.params })).rejects.toMatchObject({
      status: 404,
    });
    expect((await stranger.call("listThreads")).data).toEqual([]);
    expect((await fleet.client.call("listThreads")).data[0]).toMatchObject({
      id: thread.id,
      title: "private",
    });

    await fleet.client.call("deleteThread", { params: thread.params });
    expect(await fleet.store.redis.keys(`*:thread:${thread.id}*`)).toEqual([]);
  });
});

describe("tripmate chat", () => {
  it("answers piped lines, with control characters left out", async () => {
    const file = join(fleet.env.TRIPMATE_DATA_DIR, "notes.txt");
    await writeFile(file, "hello");
    model.script(
      calling("read_document", { name: "notes.txt" }),
      { content: "One\u001b[2J." },
      { content: "Two." },
    );
    const result = await fleet.cli(["chat"], {
      input: `/attach "${file}"\r\nfirst\r\n\r\nsecond\r\n`,
    });
    expect(result).toMatchObject({ code: 0, stdout: "One.\nTwo.\n" });
    expect(result.stderr).toContain("read_document");
  });

  it("names the missing setting when there is no model", async () => {
    const result = await fleet.cli(["chat", "hello"], {
      env: { TRIPMATE_URL: "", TRIPMATE_API_KEY: "", TRIPMATE_PREFIX: "bare" },
    });
    expect(result).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Set TRIPMATE_MODEL"),
    });
  });
});
