import { checkModels } from "@tripmate/cli/doctor/models";
import { startModel } from "@tripmate/testing/model";
import { PROVIDERS } from "@tripmate/testing/providers/index";
import { expect, onTestFinished, test } from "vitest";

function willing({ question, body }) {
  if (question) return { json: { ok: true, notes: [] } };
  if (!body.tools || body.messages.at(-1).role === "tool") return { content: "It is noon." };
  return { toolCalls: [{ name: body.tools[0].function.name, arguments: { city: "Lisbon" } }] };
}

async function check(provider, env = {}, handler = willing) {
  const server = await startModel({ provider, handler });
  onTestFinished(() => server.close());
  const [finding] = await checkModels({ ...server.env, ...env });
  return { finding, requests: server.requests };
}

test.each(Object.keys(PROVIDERS))("%s passes a question and a tool's two rounds", async (name) => {
  const { finding, requests } = await check(name);
  expect(finding.status).toBe("ok");
  expect(requests[0].question).toBe("probe");
  expect(requests.at(-1).body.messages.at(-1).role).toBe("tool");
});

test("it says how a server had to be asked", async () => {
  const { finding } = await check("groq", { TRIPMATE_MODEL: "groq:llama-3.3-70b-versatile" });
  expect(finding).toMatchObject({ status: "ok", detail: expect.stringMatching(/JSON by object$/) });
});

test("a model that only ever thinks fails", async () => {
  const { finding } = await check("ollama", {}, () => ({ content: "", finishReason: "length" }));
  expect(finding).toMatchObject({ status: "failed", fix: expect.stringContaining("thinking") });
});

test.each([
  ["takes no tools", { TRIPMATE_MODEL: "openrouter:tiny-no-tools" }, willing],
  ["did not call", {}, (request) => (request.question ? willing(request) : { content: "Noon." })],
])("a model that %s is a warning", async (words, env, handler) => {
  const { finding } = await check("openrouter", env, handler);
  expect(finding).toMatchObject({ status: "warning", detail: expect.stringContaining(words) });
});
