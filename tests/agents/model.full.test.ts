import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startModel } from "@tripmate/testing/model";
import { startCollector } from "@tripmate/testing/otlp";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, beforeAll, expect, test } from "vitest";
import { EVERYTHING } from "../assistant/chat.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { useProject } from "./project.fixture.ts";
import { draftOf, ROME, stepsOf, textsOf } from "./runs.fixture.ts";

const project = useProject();
const PHRASES = {
  name: "phrase_agent",
  description: "Teaches a few words of the local language",
  tools: ["get-sum", "reference/echo", "get_distance", "no_such_tool"],
  run: async ({ brief, model, tools }) => {
    const { hello } = await model.ask({
      instructions: "Say hello in the language of this place.",
      data: { place: brief.stops[0].place.name },
      schema: z.object({ hello: z.string().describe("One word") }),
    });
    const sum = await tools.call("get-sum", { a: 19, b: 23 });
    const echo = await tools.call("reference/echo", { message: hello });
    const far = await tools.call("get_distance", { from: "London", to: "Rome" });
    const none = await tools.call("no_such_tool");
    const texts = [sum.value, echo.value, `${far.value.hours_ahead} hour ahead`];
    return { items: texts.map((text) => ({ text })), gaps: [none.gap] };
  },
};
let model, collector, fleet, run;

/** Selects by what the prompt says of each agent, and knows none by name. */
function handler(request) {
  const { question, data } = request;
  if (question === "phrase_agent") return { json: { hello: "Ciao" } };
  const { json } = tripModel(request);
  if (question !== "request" || !data.text.includes("speak")) return { json };
  const teachers = Object.keys(data.agents).filter((name) => /language/.test(data.agents[name]));
  return { json: { ...json, selected_agents: [...json.selected_agents, ...teachers] } };
}

beforeAll(async () => {
  [model, collector] = await Promise.all([startModel({ handler }), startCollector()]);
  const TRIPMATE_MCP_CONFIG = join(project.folder, "mcp.json");
  const mcpServers = { reference: { command: process.execPath, args: [EVERYTHING] } };
  writeFileSync(TRIPMATE_MCP_CONFIG, JSON.stringify({ mcpServers }));
  fleet = await startFleet({ env: model.env });
  await fleet.serve([project.agent(PHRASES)], { TRIPMATE_MCP_CONFIG, ...collector.env });
  run = await draftOf(fleet, `${ROME}. I want to speak to people.`);
});
afterAll(async () => {
  await fleet.close();
  await Promise.all([model.close(), collector.close()]);
});

test("the model selects it from its description, or leaves it out", async () => {
  expect(run.selected_agents).toContain("phrase_agent");
  expect((await draftOf(fleet, ROME)).selected_agents).not.toContain("phrase_agent");
});

test("it asks the model with a schema of its own, and its tokens are counted", async () => {
  const { body, data } = await model.waitForRequest(({ question }) => question === "phrase_agent");
  expect(data).toEqual({ place: "Rome" });
  expect(body.response_format.json_schema.schema.properties.hello.description).toBe("One word");

  const [{ usage }] = stepsOf(run, "phrase_agent");
  expect(usage.model_calls).toBe(1);
  expect(usage.input_tokens).toBeGreaterThan(0);
  const spent = run.steps.reduce((sum, step) => sum + step.usage.input_tokens, 0);
  expect(run.usage.input_tokens).toBe(spent);
});

test("it calls a configured server's tools and the fleet's own, and a missing one is a gap", async () => {
  expect(textsOf(run, "phrase_agent")).toEqual([
    expect.stringContaining("42"),
    "Echo: Ciao",
    "1 hour ahead",
  ]);
  expect(run.plan.gaps).toContain("Some details could not be looked up.");
  await fleet.logs.waitFor(({ level, tool }) => level === "warn" && tool === "no_such_tool");
});

test("its step is a span, with its model and tool calls under it", async () => {
  const step = await collector.waitFor(({ name }) => name === "process phrase-agent");
  expect(step.service).toBe("tripmate-phrase-agent");
  const under = collector.spans.filter(({ parentSpanId }) => parentSpanId === step.spanId);
  expect(under.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["execute_tool get-sum", expect.stringMatching(/^chat /)]),
  );
});
