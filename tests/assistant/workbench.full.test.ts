import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readSample } from "@tripmate/documents/samples.fixture";
import { startModel } from "@tripmate/testing/model";
import { startOpenAiImages } from "@tripmate/testing/openai-images";
import { startTavily, tavilyReply } from "@tripmate/testing/tavily";
import { prepareWorkbench } from "@tripmate/testing/workbench";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startFleet } from "../harness/index.ts";
import { calling, EVERYTHING, offeredIn, openThread, repeatLast } from "./chat.fixture.ts";

const SCATTER = `
import pandas as pd, seaborn as sns
frame = pd.DataFrame({"x": range(20), "y": [x * 2 + x % 3 for x in range(20)], "group": ["a", "b"] * 10})
sns.lmplot(frame, x="x", y="y", hue="group")`;

let folder, model, images, tavily, fleet;

// Every kind of server at once, in the default context of 4,096 tokens.
beforeAll(async () => {
  [model, images, tavily] = await Promise.all([startModel(), startOpenAiImages(), startTavily()]);
  folder = await mkdtemp(join(tmpdir(), "tripmate-test-"));
  const TRIPMATE_MCP_CONFIG = join(folder, "mcp.json");
  const mcpServers = { everything: { command: process.execPath, args: [EVERYTHING] } };
  await writeFile(TRIPMATE_MCP_CONFIG, JSON.stringify({ mcpServers }));
  const env = {
    ...model.env,
    ...images.env,
    ...tavily.env,
    ...(await prepareWorkbench()),
    TAVILY_API_KEY: "",
    TAVILY_KEYLESS: "1",
    TRIPMATE_MCP_CONFIG,
    TRIPMATE_MODEL_CONTEXT_TOKENS: "4096",
  };
  fleet = await startFleet({ services: ["gateway", "assistant"], replicas: { assistant: 1 }, env });
}, 600_000);
afterAll(async () => {
  await fleet.close();
  await Promise.all([
    model.close(),
    images.close(),
    tavily.close(),
    rm(folder, { recursive: true }),
  ]);
});

async function python(thread, code) {
  model.script(calling("python_repl", { code }), repeatLast);
  return (await thread.ask("Run it.")).content;
}

it("returns a seaborn chart as a picture, with no base64 in the prompt", async () => {
  model.script(calling("data_visualization", { code: SCATTER }), { content: "Here it is." });
  const thread = await openThread(fleet.client);
  const { content, artifacts } = await thread.ask(
    "use seaborn to draw a scatter plot with regression lines",
  );

  expect(content).toContain(`![Picture](${artifacts[0].url})`);
  const response = await fleet.client.fetch("getArtifact", { params: { id: artifacts[0].id } });
  const png = Buffer.from(await response.arrayBuffer());
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThan(300);
  expect(JSON.stringify(model.requests.at(-1).body)).not.toContain("iVBORw0KGgo");
  expect(offeredIn(model.requests.at(-1))).not.toContain("sync_files");
});

it("keeps the main tools, and some of every hit, after a long keyless search", async () => {
  const hits = [1, 2, 3, 4, 5].map((n) => ({
    title: `Language model news, part ${n}`,
    url: `https://news.example/2026/models-${n}`,
    content: `Finding ${n}. ${"The new model reads longer texts and costs less to run. ".repeat(30)}`,
  }));
  tavily.tools.answerWith(({ args }) => tavilyReply.remote(args.query, hits));
  model.script(calling("tavily_search", { query: "language models" }), { content: "A report." });
  const thread = await openThread(fleet.client);
  await thread.attach("notes.md", "Mention the costs.");
  await thread.ask("write a report on the latest language models");

  const [before, after] = model.requests.slice(-2);
  const main = [
    "plan_trip",
    "read_document",
    "tavily_search",
    "python_repl",
    "data_visualization",
    "generate_image",
  ];
  expect(offeredIn(before).slice(0, main.length)).toEqual(main);
  expect(offeredIn(before)).toContain("get-sum");
  expect(offeredIn(after)).toEqual(expect.arrayContaining(main));
  for (const { url, content } of hits) {
    expect(after.body.messages.at(-1).content).toContain(`${url}\n${content.slice(0, 400)}`);
  }
});

it("generates at most one image for an answer", async () => {
  const draw = calling("generate_image", { prompt: "A tram in Porto" });
  model.script(draw, draw, { content: "One tram." }, draw, { content: "Another." });
  const thread = await openThread(fleet.client);
  const first = await thread.ask("Draw two trams.");
  expect(first.tools.map(({ status }) => status)).toEqual(["completed", "failed"]);
  expect((await thread.ask("And another.")).artifacts).toHaveLength(1);
  expect(images.requests).toHaveLength(2);
});

it("keeps a thread's variables and files to that thread, and says when variables were lost", async () => {
  const [mine, other] = [await openThread(fleet.client), await openThread(fleet.client)];
  await mine.attach("a.csv", "n\n20\n");
  await mine.attach("b.csv", "n\n22\n");
  await python(mine, "total = sum(int(open(f).read().split()[1]) for f in ['a.csv', 'b.csv'])");
  expect(await python(mine, "total")).toBe("42");
  expect(await python(other, "total")).toContain("NameError");
  expect(await python(other, "open('a.csv')")).toContain("FileNotFoundError");

  await fleet.service("assistant").restart();
  expect(await python(mine, "open('a.csv').read().split()[1]")).toMatch(/lost.*20/s);
});

it("gives Python a PDF's text and each sheet's CSV, and takes back a file that is removed", async () => {
  const thread = await openThread(fleet.client);
  await thread.attach("booking.pdf", readSample("booking.pdf"));
  await thread.attach("costs.xlsx", readSample("costs.xlsx"));
  const total = "import pandas\nint(pandas.read_csv('costs.xlsx.Totals.csv').prod(axis=1)[0])";
  expect(await python(thread, total)).toBe("100");
  expect(await python(thread, "open('booking.pdf.txt').read().split()[1]")).toBe("'XK7Q2P'");
  expect(model.requests.at(-1).body.messages[0].content).toContain("costs.xlsx.Totals.csv");

  for (const name of ["booking.pdf", "costs.xlsx"]) {
    await fleet.client.call("detach", { params: { id: thread.id, name } });
  }
  expect(await python(thread, "import os\nos.listdir()")).toBe("[]");
});
