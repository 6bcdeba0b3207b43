import { startJsonService } from "@tripmate/testing/json-service";
import { startModel } from "@tripmate/testing/model";
import { startCollector } from "@tripmate/testing/otlp";
import { startReceiver } from "@tripmate/testing/receiver";
import { startTavily } from "@tripmate/testing/tavily";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { calling, openThread } from "../assistant/chat.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { callerTrace } from "./trace.fixture.ts";

const MARKERS = {
  request: "marker-in-the-request",
  metadata: "marker-in-the-metadata",
  feedback: "marker-in-the-feedback",
  message: "marker-in-the-message",
  toolInput: "marker-in-the-tool-input",
  reply: "marker-in-the-reply",
  callback: "marker-in-the-callback-path",
  modelKey: "marker-model-key",
  signingSecret: "marker-signing-secret-0123456789abcdef",
};
const QUEUES = ["flight", "hotel", "weather", "budget", "itinerary", "final"]
  .map((agent) => `${agent}-agent`)
  .concat("supervisor");

const [submitter, approver, chatter, refused] = Array.from({ length: 4 }, callerTrace);
let collector, model, receiver, tavily, langSmith, fleet;
let parked, done, failed, thread;

const spansOf = ({ traceId }) => collector.spans.filter((span) => span.traceId === traceId);
const named = (trace, prefix) => spansOf(trace).filter(({ name }) => name.startsWith(prefix));
const parentOf = (span) => collector.spans.find(({ spanId }) => spanId === span.parentSpanId);

async function planAndApprove() {
  const replies = [{ status: 500 }];
  const body = {
    query: `Plan a 4-day trip to Lisbon from Madrid for two under 3000 EUR. ${MARKERS.request}`,
    agents: ["flight_agent", "hotel_agent", "weather_agent", "budget_agent"],
    metadata: { note: MARKERS.metadata },
    callback_url: receiver.on(`/${MARKERS.callback}`, () => replies.shift() ?? { status: 204 }),
  };
  const { id } = await fleet.client.call("createRun", { body, headers: submitter.headers });
  parked = await fleet.client.wait(id);
  await fetch(parked.approval.resume_url, {
    method: "POST",
    headers: approver.headers,
    body: JSON.stringify({ action: "approve", feedback: MARKERS.feedback }),
  });
  done = await fleet.client.wait(id);
  await receiver.waitFor(({ event }) => event.type === "run.completed");
}

async function chat() {
  model.script(calling("tavily_search", { query: MARKERS.toolInput }), { content: MARKERS.reply });
  thread = await openThread(fleet.client);
  const message = { params: thread.params, body: { content: MARKERS.message } };
  await fleet.client.call("sendMessage", { ...message, headers: chatter.headers });
  await thread.idle();
}

/** Providers quote the key and the prompt in their errors. */
async function failAtTheModel() {
  model.script({ status: 401, error: { message: `${MARKERS.modelKey}: ${MARKERS.request}` } });
  const body = { query: `3 days in Rome. ${MARKERS.request}` };
  const { id } = await fleet.client.call("createRun", { body, headers: refused.headers });
  failed = await fleet.client.wait(id);
}

beforeAll(async () => {
  [collector, model, receiver, tavily, langSmith] = await Promise.all([
    startCollector(),
    startModel({ handler: tripModel }),
    startReceiver(),
    startTavily(),
    startJsonService(() => ({ body: {} })),
  ]);
  fleet = await startFleet({
    layout: "process-per-service",
    env: {
      ...collector.env,
      ...model.env,
      ...tavily.env,
      TRIPMATE_LOG_LEVEL: "debug",
      TRIPMATE_MODEL_API_KEY: MARKERS.modelKey,
      TRIPMATE_SIGNING_SECRETS: MARKERS.signingSecret,
      TRIPMATE_WEBHOOK_ALLOW: receiver.host,
      TRIPMATE_WEBHOOK_RETRY_SECONDS: "0.01",
      LANGSMITH_TRACING: "true",
      LANGCHAIN_TRACING_V2: "true",
      LANGCHAIN_CALLBACKS_BACKGROUND: "false",
      LANGSMITH_ENDPOINT: langSmith.url,
    },
  });
  await planAndApprove();
  await chat();
  await failAtTheModel();
  // A process flushes its spans as it stops, so what is missing afterwards was never made.
  await fleet.stop();
}, 400_000);

afterAll(async () => {
  await fleet?.close();
  await Promise.all([collector, model, receiver, tavily, langSmith].map((each) => each?.close()));
});

describe("a run's trace", () => {
  test("goes from the caller's span through every queue, each in its own service", () => {
    expect(done.status).toBe("completed");
    const [request] = named(submitter, "POST /v1/runs");
    expect(request).toMatchObject({ service: "tripmate-gateway", parentSpanId: submitter.spanId });

    const steps = named(submitter, "process ");
    expect(steps.map(({ name, service }) => [name, service]).sort()).toEqual(
      QUEUES.map((queue) => [`process ${queue}`, `tripmate-${queue}`]).sort(),
    );
    for (const step of steps) {
      expect(step.parentSpanId).toBe(request.spanId);
      expect(step.attributes).toMatchObject({
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.conversation.id": done.id,
        "tripmate.tenant": "acme",
      });
    }
  });

  test("has every model call under its step, with the tokens that the run reports", () => {
    const calls = named(submitter, "chat stand-in");
    const total = (name) => calls.reduce((sum, { attributes }) => sum + attributes[name], 0);
    expect(done.usage.model_calls).toBeGreaterThan(3);
    expect(done.usage).toMatchObject({
      model_calls: calls.length,
      input_tokens: total("gen_ai.usage.input_tokens"),
      output_tokens: total("gen_ai.usage.output_tokens"),
    });
    for (const call of calls) {
      expect(call.attributes).toMatchObject({
        "gen_ai.provider.name": "compatible",
        "gen_ai.request.model": "stand-in",
        "gen_ai.agent.name": parentOf(call).attributes["gen_ai.agent.name"],
      });
    }
  });

  test("has the tool calls under their steps", () => {
    const calls = named(submitter, "execute_tool ");
    expect(calls.map(({ attributes }) => attributes["tripmate.tool.server"])).toEqual(
      expect.arrayContaining(["atlas", "guide", "weather", "tavily"]),
    );
    for (const call of calls) expect(parentOf(call).name).toMatch(/^process /);
  });

  test("spans the pause, and links to the request that decided", () => {
    const [decision] = named(approver, "POST /v1/approvals/{id}/resume");
    const [pause, ...others] = named(submitter, "await approval");
    expect(others).toEqual([]);
    expect(pause).toMatchObject({
      service: "tripmate-approval",
      attributes: { "tripmate.approval.status": "approved", "tripmate.run.id": done.id },
      links: [{ traceId: approver.traceId, spanId: decision.spanId }],
    });
    expect(pause.startTimeUnixNano).toBeLessThan(decision.startTimeUnixNano);
  });

  test("has each webhook attempt, the failed one marked", () => {
    const attempts = named(submitter, "webhook ");
    expect(attempts.map(({ name }) => name).sort()).toEqual(
      receiver.received.map(({ event }) => `webhook ${event.type}`).sort(),
    );
    expect(attempts.flatMap(({ attributes }) => attributes["error.type"] ?? [])).toEqual(["500"]);
  });

  test("marks a failed model call and its step with the cause", () => {
    expect(failed.status).toBe("failed");
    const [call] = named(refused, "chat ");
    const error = { status: { code: 2 }, attributes: { "error.type": "model_key_rejected" } };
    expect([call, parentOf(call)]).toMatchObject([error, error]);
  });

  test("leaves no work outside it", () => {
    const traces = [submitter, chatter, refused].map(({ traceId }) => traceId);
    const strays = collector.spans.filter(({ traceId }) => !traces.includes(traceId));
    expect(strays.filter(({ attributes }) => !attributes["http.route"])).toEqual([]);
  });
});

test("a chat turn is one trace, from its message through the model and the tool", () => {
  const inOrder = spansOf(chatter).sort((a, b) =>
    Number(a.startTimeUnixNano - b.startTimeUnixNano),
  );
  const calls = inOrder.filter(({ name }) => /^(chat|execute_tool) /.test(name));
  expect(calls.map(({ name }) => name)).toEqual([
    "chat stand-in",
    "execute_tool tavily_search",
    "chat stand-in",
  ]);
  for (const call of calls) {
    expect(parentOf(call).attributes["gen_ai.conversation.id"]).toBe(thread.id);
    expect(parentOf(parentOf(call)).name).toBe("POST /v1/threads/{id}/messages");
  }
});

test("every line about a run has its tenant and trace", () => {
  const lines = fleet.logs.lines.filter(({ run_id }) => run_id === done.id);
  expect(lines.map(({ msg }) => msg)).toEqual(
    expect.arrayContaining([
      "run accepted",
      "step completed",
      "approval decided",
      "webhook not delivered",
      "run ended",
    ]),
  );
  for (const line of lines) {
    expect(line).toMatchObject({ tenant: "acme", trace_id: submitter.traceId });
  }
});

test("no span or debug line holds a secret, a link's token or anyone's text", () => {
  const token = new URL(parked.approval.resume_url).searchParams.get("token");
  const [instructions] = model.requests[0].body.messages;
  const secrets = [fleet.key, token, tavily.env.TAVILY_API_KEY, instructions.content.slice(0, 30)];
  const prompts = JSON.stringify(model.requests.map(({ body }) => body));
  for (const text of ["request", "message", "toolInput"]) expect(prompts).toContain(MARKERS[text]);
  expect(fleet.logs.lines.some(({ level }) => level === "debug")).toBe(true);

  const emitted = [...fleet.logs.text().split("\n"), ...collector.bodies];
  for (const marker of [...Object.values(MARKERS), ...secrets, "Lisbon"]) {
    expect(emitted.filter((text) => text.includes(marker))).toEqual([]);
  }
});

test("LangSmith's switches send nothing to it", () => {
  expect(langSmith.requests).toEqual([]);
});
