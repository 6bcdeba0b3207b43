// Lost replies, double clicks, several tabs and other things that happen to people.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TripMateClient } from "@tripmate/client";
import { startModel } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { calling, EVERYTHING, openThread, repeatLast } from "../assistant/chat.fixture.ts";
import { ask, inspect, messageBox, press, see, useConsole, visit } from "./console.fixture.ts";
import { doubleClick, losingReplies, pickFiles, postsOf } from "./mishaps.fixture.ts";

const model = await startModel({
  handler: (request) => (request.question ? tripModel(request) : { content: "Noted." }),
});
afterAll(() => model.close());
const folder = await mkdtemp(join(tmpdir(), "tripmate-test-"));
afterAll(() => rm(folder, { recursive: true }));
const TRIPMATE_MCP_CONFIG = join(folder, "mcp.json");
const pictures = { command: process.execPath, args: [EVERYTHING] };
await writeFile(TRIPMATE_MCP_CONFIG, JSON.stringify({ mcpServers: { pictures } }));
const { fleet, open, openTab, signIn } = await useConsole({
  env: { ...model.env, TRIPMATE_MCP_CONFIG },
});

// Each test has a tenant of its own.
let tenant, key, client;
let tenants = 0;
beforeEach(async () => {
  tenant = `tenant-${++tenants}`;
  key = await fleet.createKey({ tenant, role: "operator" });
  client = new TripMateClient({ url: fleet.url, apiKey: key });
});

async function openAt(path) {
  const page = await signIn(key);
  await page.getByRole("button", { name: "Sign out" }).waitFor();
  await page.goto(`${fleet.url}/#/${path}`);
  return page;
}

async function pause(name) {
  await client.call("pauseQueue", { params: { name } });
  onTestFinished(() => client.call("resumeQueue", { params: { name } }));
}

const threads = async () => (await client.call("listThreads")).data;
const lastPrompt = () => model.requests.at(-1).body.messages;
const signedOut = (page) => page.getByLabel("API key").waitFor();

describe("signing in", () => {
  test("signing out in one tab signs out every tab, and leaves nothing for the next person", async () => {
    const thread = await openThread(client);
    const first = await open("/");
    await first.getByLabel("API key").fill(key);
    await first.getByLabel("Stay signed in").check();
    await press(first, "Sign in");
    await visit(first, "Queues");
    const second = await openTab(first.context(), `/#/chat/${thread.id}`);
    await messageBox(second).fill("Private");
    const linked = await openTab(first.context(), `/#key=${fleet.key}`);
    await visit(linked, "Runs");

    await press(first, "Sign out");
    for (const tab of [first, second, linked]) {
      await signedOut(tab);
      expect(tab.url()).toBe(`${fleet.url}/`);
      const stored = await tab.evaluate("JSON.stringify([sessionStorage, localStorage])");
      expect(stored).not.toMatch(/tm_|Private/);
    }
  });

  test("a link with a bad key leaves the sign-in as it was, and a good one replaces it", async () => {
    const page = await open("/");
    await page.getByLabel("API key").fill(key);
    await page.getByLabel("Stay signed in").check();
    await press(page, "Sign in");
    await see(page, "Where to next?");

    await page.goto(`${fleet.url}/#key=tm_unknown`);
    await see(page, "you are signed in as before");
    const newTab = await openTab(page.context(), "/#key=tm_unknown");
    await see(newTab, "you are signed in as before");
    await newTab.reload();
    await see(newTab, "Where to next?");
    expect(await newTab.locator(".who").textContent()).toContain(tenant);

    await page.goto(`${fleet.url}/#key=${fleet.key}`);
    await page.locator(".who", { hasText: "acme" }).waitFor({ state: "attached" });
  });

  test("a revoked key is signed out at the next refusal, with its thread off the screen", async () => {
    const thread = await openThread(client);
    await thread.ask("Private");
    const page = await openAt(`chat/${thread.id}`);
    await see(page, "Noted.");
    // Held, so that it is not the periodic check of the key that signs out.
    await page.route("**/v1/me", () => undefined);
    await client.call("revokeKey", { params: { id: (await client.call("whoAmI")).id } });
    await ask(page, "Still there?");
    await see(page, "That key is unknown, or has been revoked.");
    expect([page.url(), await page.getByText("Private").count()]).toEqual([`${fleet.url}/`, 0]);
  });
});

describe("sending", () => {
  test.each(["/v1/threads", "/messages"])(
    "a message is sent once, though the reply to %s is lost and Send is pressed again",
    async (path) => {
      const page = await openAt("chat");
      await pickFiles(page, ["notes.txt", "Pack light"]);
      await losingReplies(page, path, () => ask(page, "Hello"));
      await press(page, "Send");
      await see(page, "Noted.");
      const [{ id }, ...others] = await threads();
      const thread = await client.call("getThread", { params: { id }, query: { wait: 60 } });
      expect(others).toEqual([]);
      expect(thread.messages).toMatchObject([{ content: "Hello" }, { content: "Noted." }]);
      expect(thread.attachments).toMatchObject([{ name: "notes.txt" }]);
    },
  );

  test("a trip is planned once, though the reply is lost and the page is reloaded", async () => {
    await pause("supervisor");
    const page = await openAt("new");
    await page.getByLabel("Your trip").fill("2 days in Paris");
    await losingReplies(page, "/v1/runs", () => press(page, "Plan this trip"));
    await page.reload();
    await press(page, "Plan this trip");
    await page.waitForURL(/run_/);
    const { data } = await client.call("listRuns");
    expect(data).toHaveLength(1);
    await client.cancel(data[0].id);
  });

  test("a half-typed message waits in its thread, and a long link in it wraps", async () => {
    const thread = await openThread(client);
    const link = `https://example.com/${"a".repeat(200)}`;
    const page = await openAt(`chat/${thread.id}`);
    const pageWidth = () => page.evaluate("document.documentElement.scrollWidth");
    await messageBox(page).fill(link);
    await pickFiles(page, ["notes.txt", "Pack light"]);
    expect(await pageWidth()).toBe(page.viewportSize().width);
    await visit(page, "New trip");
    await page.getByLabel("Your trip").fill(link);
    expect(await pageWidth()).toBe(page.viewportSize().width);

    await page.goBack();
    await see(page, "notes.txt");
    await page.reload();
    expect(await messageBox(page).inputValue()).toBe(link);
    await page.getByRole("link", { name: "New thread" }).click();
    await see(page, "How can I help?");
    expect(await messageBox(page).inputValue()).toBe("");
  });

  test("writing in an old thread puts it at the head of the list", async () => {
    const old = await openThread(client);
    await Promise.all(Array.from({ length: 21 }, () => openThread(client)));
    const page = await openAt(`chat/${old.id}`);
    await ask(page, "Back again");
    await press(page, "Earlier threads");
    await page.locator(".threads li:first-child", { hasText: "Back again" }).waitFor();
    await old.idle();
  });
});

describe("attachments", () => {
  test.each(["a new", "an open"])(
    "a refused file is named, and leaves %s thread as it was",
    async (kind) => {
      const thread = kind === "an open" ? await openThread(client) : null;
      await thread?.attach("earlier.txt", "Keep this");
      const page = await openAt(thread ? `chat/${thread.id}` : "chat");
      await pickFiles(
        page,
        ["good.txt", "Secret"],
        ["earlier.txt", "Keep this"],
        ["empty.txt", ""],
      );
      await ask(page, "Read these");
      await page.getByRole("alert").getByText("empty.txt").waitFor();
      expect(await threads()).toHaveLength(thread ? 1 : 0);

      for (const name of ["good", "earlier", "empty"]) await press(page, `Remove ${name}.txt`);
      await press(page, "Send");
      await see(page, "Noted.");
      expect(await page.locator(".files li").allInnerTexts()).toEqual(
        thread ? ["earlier.txt"] : [],
      );
      expect(JSON.stringify(lastPrompt())).not.toContain("good.txt");
    },
  );

  test("a model that refuses tools answers, and says that the file was not read", async () => {
    const error = { message: "registry.example/tiny does not support tools" };
    model.script({ status: 400, error });
    const page = await openAt("chat");
    await pickFiles(page, ["notes.txt", "Pack light"]);
    await ask(page, "Read this");
    await see(page, "Noted.");
    await see(page, "The attached files were not read");
  });

  test("a 10 KB text is read to its end, and the answer says how much it rests on", async () => {
    const filler = "The breakfast room is on the first floor, and opens early on weekdays.\n";
    const pages = [1, 2, 3].map((page) => calling("read_document", { name: "terms.txt", page }));
    model.script(...pages, (request) => ({ content: repeatLast(request).content.slice(-22) }));
    const page = await openAt("chat");
    await pickFiles(page, ["terms.txt", `${filler.repeat(145)}The door code is 4711.`]);
    await ask(page, "What is the door code?");
    await page
      .locator(".markdown", { hasText: /4711.*terms.txt was read only in part/s })
      .waitFor();
  });

  test("two files of one name are both kept, and one can be detached", async () => {
    model.script(calling("read_document", { name: "export (2).csv" }), repeatLast);
    const page = await openAt("chat");
    await pickFiles(page, ["export.csv", "month\nMay"], ["export.csv", "month\nJune"]);
    await ask(page, "Compare them");
    await page.locator(".markdown", { hasText: "June" }).waitFor();
    const listed = page.locator(".files li");
    expect(await listed.allInnerTexts()).toEqual(["export.csv", "export (2).csv"]);
    await inspect(page, "chat-attachments");

    await press(page, "Detach export.csv");
    await listed.nth(1).waitFor({ state: "detached" });
    expect(await listed.allInnerTexts()).toEqual(["export (2).csv"]);
  });
});

describe("an answer", () => {
  test("keeps its text when stopped, and a double click on Stop stops no other", async () => {
    const thread = await openThread(client);
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const events = [{ choices: [{ index: 0, delta: { content: "Once upon a time" } }] }];
    model.script({ events, staysOpen: true }, (request) =>
      released.then(() => repeatLast(request)),
    );
    const page = await openAt(`chat/${thread.id}`);
    await ask(page, "Tell a story");
    await see(page, "Once upon a time");
    await ask(page, "Go on");
    await see(page, "Waiting its turn");

    const posts = postsOf(page);
    await doubleClick(page, "Stop", () => see(page, "Stopped."));
    release();
    await page.locator(".markdown", { hasText: "Go on" }).waitFor();
    expect(posts).toEqual(["cancel?turn=1"]);
    expect(lastPrompt().at(-2)).toMatchObject({ role: "assistant", content: "Once upon a time" });
    await page.reload();
    await see(page, "Once upon a time");
  });

  test("is said to be waiting while the assistant's queue is paused", async () => {
    await pause("assistant");
    const page = await openAt("chat");
    await ask(page, "Hello");
    await see(page, "Waiting for the assistant");
    await client.call("resumeQueue", { params: { name: "assistant" } });
    await see(page, "Noted.");
  });

  test("shows a picture once and never as a link, however the model refers to it", async () => {
    const forms = [
      "[The chart](URL)",
      '![Chart](URL "Spending")',
      "See URL and <URL>.",
      "[Download](URL)\n\n![Chart][1] ![Again](URL)\n\n[1]: URL",
      "[![Chart](URL)](URL)",
      "![Chart](sandbox:PATH)",
      "It is at `URL`.",
    ];
    const thread = await openThread(client);
    for (const form of forms) {
      model.script(calling("get-tiny-image"), (request) => {
        const [url, path] = /http:[^)]+?(\/v1[^)]+)/.exec(repeatLast(request).content);
        return { content: form.replaceAll("URL", url).replaceAll("PATH", path) };
      });
      await thread.ask("Draw");
    }
    const page = await openAt(`chat/${thread.id}`);
    await page.locator(".turn:last-child img").waitFor();
    const counts = await page
      .locator(".turn")
      .evaluateAll((turns) => turns.map((turn) => turn.querySelectorAll(".picture").length));
    expect(counts).toEqual(forms.map(() => 1));
    expect(await page.locator(".turns a").count()).toBe(0);
  });
});

describe("the queues", () => {
  const supervisor = (page, figures) =>
    page.locator(".queue", { hasText: new RegExp(`supervisor.*${figures}`) }).waitFor();

  async function failRun(submitter) {
    model.script({ status: 401 });
    const { id } = await submitter.submit({ query: "2 days in Paris" });
    expect((await submitter.wait(id)).status).toBe("failed");
    return id;
  }

  test("a double click on Pause pauses, and cancelled runs leave the count", async () => {
    onTestFinished(() => client.call("resumeQueue", { params: { name: "supervisor" } }));
    const page = await openAt("queues");
    const posts = postsOf(page);
    const resume = page.getByRole("button", { name: "Resume supervisor", disabled: false });
    await doubleClick(page, "Pause supervisor", () => resume.waitFor());

    const runs = await Promise.all([1, 2, 3].map(() => client.submit({ query: "2 days in Rome" })));
    await supervisor(page, "Waiting3");
    await Promise.all([client.cancel(runs[0].id), client.delete(runs[1].id)]);
    await supervisor(page, "Waiting1");
    await client.cancel(runs[2].id);
    expect(posts).toEqual(["pause"]);
  });

  test("a failure shows its latest reason, and one run or one tenant's can be retried", async () => {
    const other = await fleet.clientFor({ tenant: "other" });
    const [one, two, theirs] = [await failRun(client), await failRun(client), await failRun(other)];
    const page = await openAt("queues");
    const failure = (id) => page.locator(".queue li", { hasText: id });
    await failure(two).getByText("model_key_rejected").waitFor();

    // Out of the page's sight, so that the count it shows never changes.
    await page.route("**/v1/queues", () => undefined);
    model.script({ status: 402 });
    await client.wait((await client.retry(two)).id);
    await failure(two).getByText("model_quota_exhausted").waitFor();
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.reload();
    await failure(two).waitFor();
    await inspect(page, "queue-failures");

    await pause("supervisor");
    await press(page, `Retry ${one}`);
    await supervisor(page, "Waiting1.*Failed2");
    await press(page, "Retry those of other");
    await supervisor(page, "Waiting2.*Failed1");
    expect((await client.getRun(two)).status).toBe("failed");
    await Promise.all([client.cancel(one), other.cancel(theirs)]);
  });
});
