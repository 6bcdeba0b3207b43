import { flood } from "@tripmate/testing/flood";
import { serveOnLoopback } from "@tripmate/testing/loopback";
import { STAND_IN_PNG, startOpenAiImages } from "@tripmate/testing/openai-images";
import { connectOverStdio } from "@tripmate/testing/own-mcp";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { imageTool } from "./generate-image.ts";
import { callTool, SERVER } from "./workbench.fixture.ts";

let images, client;

beforeAll(async () => {
  images = await startOpenAiImages();
  client = await connectOverStdio(SERVER, {
    ...images.env,
    TRIPMATE_IMAGE_MODEL: "painter",
    TRIPMATE_WORKBENCH_DIR: "/nowhere",
    TRIPMATE_LOG_LEVEL: "silent",
  });
});
beforeEach(() => void Object.assign(images, { fault: undefined, requests: [] }));
afterAll(() => Promise.all([client.close(), images.close()]));

const generate = (prompt) => callTool(client, "generate_image", { prompt });
const callWith = (env) =>
  imageTool(env).call({ prompt: "a" }, { signal: new AbortController().signal, meta: {} });

test("an explicit URL is called even offline, and the picture comes back as an image", async () => {
  const { pictures, text } = await generate("a tram in Lisbon");
  expect(pictures).toEqual([Buffer.from(STAND_IN_PNG, "base64")]);
  expect(text).not.toContain(STAND_IN_PNG);
  expect(images.requests).toMatchObject([{ model: "painter", prompt: "a tram in Lisbon" }]);
});

test("is offered only when it can work", () => {
  expect(imageTool({}).off).toContain("OPENAI_API_KEY");
  expect(imageTool({ OPENAI_API_KEY: "sk-1", TRIPMATE_OFFLINE: "1" }).off).toContain("OFFLINE");
  expect(imageTool({ OPENAI_API_KEY: "sk-1" })).toHaveProperty("call");
  expect(() => imageTool({ TRIPMATE_IMAGE_URL: "images:80" })).toThrow("TRIPMATE_IMAGE_URL: ");
});

test.each([
  [400, { error: { message: "Rejected by the safety system." } }, /HTTP 400.*safety system/],
  [429, { error: { message: "No quota for sk-images-stand-in" } }, /No quota for \[redacted\]/],
  [502, "<html>Bad gateway</html>", /HTTP 502\)\.$/],
  [200, { data: [] }, /held no PNG/],
  [200, { data: [{ b64_json: btoa("<svg/>") }] }, /held no PNG/],
])(
  "HTTP %i %j is an error that names the cause, and is not retried",
  async (status, body, cause) => {
    images.fault = { status, body };
    expect(await generate("a cat")).toMatchObject({
      isError: true,
      text: expect.stringMatching(cause),
    });
    expect(images.requests).toHaveLength(1);
  },
);

test("a picture of several megabytes passes", async () => {
  const png = Buffer.concat([Buffer.from(STAND_IN_PNG, "base64"), Buffer.alloc(5_000_000)]);
  images.fault = { body: { data: [{ b64_json: png.toString("base64") }] } };
  const { content } = await callWith(images.env);
  expect(content[1].data).toHaveLength(png.toString("base64").length);
});

test("a reply that never ends is closed", async () => {
  let closed;
  const server = await serveOnLoopback((_, response) => (closed = flood(response, { piece: " " })));
  onTestFinished(server.close);
  await expect(callWith({ TRIPMATE_IMAGE_URL: server.origin })).rejects.toThrow("no PNG of up to");
  await closed;
});

test("a blank prompt costs no request", async () => {
  expect((await generate("  ")).isError).toBe(true);
  expect(images.requests).toEqual([]);
});

test("no part of a refused key is repeated", async () => {
  await expect(callWith({ ...images.env, TRIPMATE_IMAGE_API_KEY: "sk-wrong-key" })).rejects.toThrow(
    /^The image service refused the API key \(HTTP 401\)\.$/,
  );
});
