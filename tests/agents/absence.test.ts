import { afterAll, beforeAll, expect, test } from "vitest";
import { startFleet } from "../harness/index.ts";
import { failedChecks } from "../understanding/plans.fixture.ts";
import { useProject } from "./project.fixture.ts";
import { afterDeciding, draftOf, ROME } from "./runs.fixture.ts";

const project = useProject();
const VISAS = { name: "visa_agent", title: "Visas", when: { keywords: ["visa"] } };
const HANGING = { name: "hanging_agent", run: () => new Promise(() => undefined) };
let fleet, operator;

beforeAll(async () => {
  fleet = await startFleet({ env: { TRIPMATE_AGENT_WAIT_SECONDS: "1.5" } });
  operator = { env: { TRIPMATE_API_KEY: await fleet.createKey({ role: "operator" }) } };
  const [dead] = await Promise.all(
    [VISAS, HANGING].map((one) => fleet.serve([project.agent(one)])),
  );
  await dead.kill();
});
afterAll(() => fleet.close());

test("a run goes on without a dead agent and a hung one, and names each", async () => {
  const run = await draftOf(fleet, { query: ROME, agents: ["visa_agent", "hanging_agent"] });

  const late = { status: "failed", error: { code: "agent_timed_out" } };
  expect(run.steps.slice(1, 3)).toMatchObject([late, late]);
  expect(run.plan.gaps).toEqual(
    expect.arrayContaining([
      "Visas is missing from this plan.",
      "Hanging is missing from this plan.",
    ]),
  );
  expect(failedChecks(run.plan)).toEqual(["agents_answered"]);
  expect((await afterDeciding(fleet, run, { action: "approve" })).status).toBe("completed");
});

test("doctor shows the dead agent with its fix, and knows its settings", async () => {
  const ownModels = { TRIPMATE_MODEL_VISA_AGENT: "", TRIPMATE_MODEL_VIZA_AGENT: "" };
  const { stdout } = await fleet.cli(["doctor"], { env: { ...operator.env, ...ownModels } });
  expect(stdout).toMatch(/no setting named TRIPMATE_MODEL_VIZA_AGENT$/m);
  expect(stdout).toMatch(/queue visa-agent +no worker.*\n +Fix: .*agents remove visa_agent/);
  expect(stdout).not.toContain("queue hanging-agent");
});

test("a built-in agent cannot be removed", async () => {
  expect(await fleet.cli(["agents", "remove", "hotel_agent"], operator)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("is built in"),
  });
});

test("a revision does not wait for an agent that has been removed since", async () => {
  const draft = await draftOf(fleet, { query: ROME, agents: ["visa_agent"] });
  expect(await fleet.cli(["agents", "remove", "visa_agent"], operator)).toMatchObject({ code: 0 });
  const run = await afterDeciding(fleet, draft, { action: "revise", feedback: "Make it 2 days" });
  expect(run.steps.filter(({ name }) => name === "visa_agent")).toHaveLength(1);
  expect(run.plan.gaps).toContain("Visas is missing from this plan.");
});

test("a running agent registers again with a Redis that has lost it", async () => {
  const { redis, prefix } = fleet.store;
  await redis.del(`${prefix}:agents`);
  await redis.call("CLIENT", "KILL", "TYPE", "normal");
  const registered = () => redis.hkeys(`${prefix}:agents`);
  await expect.poll(registered, { timeout: 30_000 }).toEqual(["hanging_agent"]);
});
