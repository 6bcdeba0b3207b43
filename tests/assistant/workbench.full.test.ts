import { startModel } from "@tripmate/testing/model";
import { startOpenAiImages } from "@tripmate/testing/openai-images";
import { prepareWorkbench } from "@tripmate/testing/workbench";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startFleet } from "../harness/index.ts";
import { calling, offeredIn, openThread, repeatLast } from "./chat.fixture.ts";

const SCATTER = `
import pandas as pd, seaborn as sns
frame = pd.DataFrame({"x": range(20), "y": [x * 2 + x % 3 for x in range(20)], "group": ["a", "b"] * 10})
sns.lmplot(frame, x="x", y="y", hue="group")`;

let model, images, fleet;

beforeAll(async () => {
  [model, images] = await Promise.all([startModel(), startOpenAiImages()]);
  const env = { ...model.env, ...images.env, ...(await prepareWorkbench()) };
  fleet = await startFleet({ services: ["gateway", "assistant"], replicas: { assistant: 1 }, env });
}, 600_000);
afterAll(async () => {
  await fleet.close();
  await Promise.all([model.close(), images.close()]);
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
  expect(offeredIn(model.requests.at(-1))).toEqual(
    expect.arrayContaining(["python_repl", "get_forecast"]),
  );
  expect(offeredIn(model.requests.at(-1))).not.toContain("sync_files");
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
