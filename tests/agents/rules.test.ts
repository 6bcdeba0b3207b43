import { marked } from "marked";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startFleet } from "../harness/index.ts";
import { costOf, failedChecks, statusesOf } from "../understanding/plans.fixture.ts";
import { useProject } from "./project.fixture.ts";
import { afterDeciding, draftOf, ROME, sectionOf, stepsOf, textsOf } from "./runs.fixture.ts";

const project = useProject();

const LOUNGE = {
  name: "lounge_agent",
  title: "Lounges",
  after: "flight_agent",
  when: { keywords: ["lounge", "Priority Pass"] },
  dependsOn: ["travellers"],
  run: ({ brief, findings }) => ({
    items: findings.flight_agent.legs.map(({ from }) => ({
      text: `A lounge in ${from}`,
      url: "https://lounges.example/",
    })),
    costs: [{ category: "lounges", amount: 80 * brief.travellers, currency: "eur" }],
    checks: [{ name: "lounge_open", passed: false, detail: "One is being rebuilt." }],
  }),
};
const witness = ({ findings }) => ({ items: Object.keys(findings).map((text) => ({ text })) });

const AGENTS = [
  // Before the agent that it follows, which must not matter.
  { name: "shower_agent", after: "lounge_agent", when: { keywords: ["shower"] }, run: witness },
  LOUNGE,
  {
    name: "first_agent",
    after: "supervisor_agent",
    run: ({ findings }) => ({ items: [{ text: `${Object.keys(findings).length} before me` }] }),
  },
  { name: "last_agent", run: witness },
  {
    name: "yacht_agent",
    when: { keywords: ["yacht"] },
    run: () => ({
      items: [],
      costs: [
        { category: "yacht", amount: 9000, currency: "GBP" },
        { category: "mooring", amount: 5, currency: "ZZZ" },
      ],
    }),
  },
  {
    name: "markup_agent",
    run: () => {
      const text = "<b>x</b> [y](javascript:z)\r\nEND:VEVENT\n# \u001b[31mred";
      return {
        title: text,
        items: [{ text }],
        costs: [{ category: "<i>|c</i>", amount: 1, currency: "GBP" }],
        checks: [{ name: "marked", passed: false, detail: text }],
        gaps: [text],
      };
    },
  },
  {
    name: "flaky_agent",
    run: ({ brief }) => {
      globalThis.tries = (globalThis.tries ?? 0) + 1;
      if (brief.days > 4 || globalThis.tries === 1) throw new Error("private words");
      return { items: [{ text: "At last" }] };
    },
  },
  {
    name: "hanging_agent",
    run: ({ signal }) => {
      signal.addEventListener("abort", () => console.error("aborted"));
      console.error("hanging");
      return new Promise(() => undefined);
    },
  },
  {
    name: "faulty_agent",
    run: ({ brief }) =>
      ({
        1: undefined,
        2: { items: [{ text: "a", url: "javascript:alert(1)" }] },
        3: { items: [], costs: [{ category: "a", amount: "80", currency: "EUR" }] },
        4: { items: Array(51).fill({ text: "a" }) },
        5: { items: Array(40).fill({ text: "a".repeat(1000) }) },
        6: { items: [], checks: [{ name: "within_budget", passed: true }] },
        7: { items: [], cost: 1 },
      })[brief.days],
  },
];

let fleet, earlier, worker;
const naming = (agents, query = ROME) => draftOf(fleet, { query, agents });
const exportsOf = async ({ id }) => {
  const formats = ["md", "html", "ics", "json"];
  const texts = await Promise.all(formats.map((format) => fleet.client.plan(id, format)));
  // A calendar folds its long lines.
  return Object.fromEntries(formats.map((name, at) => [name, texts[at].replaceAll("\r\n ", "")]));
};

beforeAll(async () => {
  const env = { TRIPMATE_RETRY_BASE_MS: "1", TRIPMATE_STEP_ATTEMPTS: "2" };
  fleet = await startFleet({ env });
  earlier = await draftOf(fleet, `${ROME}, with lounge access`);
  worker = await fleet.serve(AGENTS.map(project.agent));
});
afterAll(() => fleet.close());

describe("selection", () => {
  test("a running fleet takes an agent up, and an earlier run keeps those it was given", async () => {
    const run = await draftOf(fleet, `${ROME}, with lounge access`);
    expect(run.selected_agents).toContain("lounge_agent");
    expect(run.plan.requirements).toContainEqual(
      expect.objectContaining({ kind: "section", quote: expect.stringContaining("lounge access") }),
    );
    expect(failedChecks(run.plan)).toEqual(["lounge_open"]);

    expect(failedChecks(earlier.plan)).toEqual(["request_met"]);
    const revised = await afterDeciding(fleet, earlier, { action: "revise", feedback: "5 days" });
    expect(revised.agents.map(({ name }) => name)).not.toContain("lounge_agent");
  });

  test.each([
    ["We like LOUNGES.", true],
    ["We have priority pass, so find a lounge.", true],
    ["No museums and a lounge please.", true],
    ["No lounges.", false],
    ["Skip the lounge.", false],
    ["A lounge is not needed.", false],
    ["", false],
  ])("with the words %j it is selected: %s, and nothing is unread", async (words, isSelected) => {
    const { selected_agents, plan } = await draftOf(fleet, `${ROME}. ${words}`);
    expect(selected_agents.includes("lounge_agent")).toBe(isSelected);
    expect(plan.requirements.filter(({ status }) => status === "unread")).toEqual([]);
  });

  test("each runs in its place, and sees what those before it found", async () => {
    const order = ["first", "flight", "lounge", "shower", "hotel", "last", "itinerary"].map(
      (name) => `${name}_agent`,
    );
    const run = await naming(order.toSorted());
    expect(run.steps.map(({ name }) => name).slice(1, -1)).toEqual(order);
    expect(textsOf(run, "first_agent")).toEqual(["0 before me"]);
    expect(textsOf(run, "shower_agent").sort()).toEqual(order.slice(0, 3).sort());
    expect(textsOf(run, "last_agent").sort()).toEqual(order.slice(0, 5).sort());
  });

  test("a request that names an unknown agent is refused, with the names that there are", async () => {
    await expect(naming(["lunge_agent"])).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining("lounge_agent"),
    });
  });

  test("feedback selects it", async () => {
    const feedback = "Add lounge access";
    const run = await afterDeciding(fleet, await draftOf(fleet, ROME), {
      action: "revise",
      feedback,
    });
    expect(textsOf(run, "lounge_agent")).toEqual(["A lounge in London", "A lounge in Rome"]);
    expect(stepsOf(run, "flight_agent")).toHaveLength(1);
  });
});

describe("the plan", () => {
  test("its section, costs and checks reach the approved plan and every export", async () => {
    const query = `${ROME} for two from 3 May, under 3000 GBP`;
    const plain = await draftOf(fleet, query);
    const draft = await draftOf(fleet, `${query}, with a lounge`);
    const run = await afterDeciding(fleet, draft, { action: "approve" });

    expect(run.status).toBe("completed");
    expect(sectionOf(run, "lounge_agent")).toMatchObject({
      title: "Lounges",
      costs: [{ category: "lounges", amount: 160, currency: "EUR" }],
    });
    const pounds = costOf(run.plan, "lounges");
    expect(pounds).toBeGreaterThan(110);
    expect(pounds).toBeLessThan(155);
    expect(run.plan.budget.total).toBeCloseTo(plain.plan.budget.total + pounds);
    expect(failedChecks(run.plan)).toEqual(["lounge_open"]);

    const texts = await exportsOf(run);
    for (const [format, text] of Object.entries(texts)) {
      expect(text, format).toMatch(/Lounges[^]*A lounge in London[^]*160/);
    }
    for (const text of [texts.md, texts.html]) {
      expect(text).toContain("https://lounges.example/");
      expect(text).toContain("One is being rebuilt.");
    }
  });

  test("its cost can break the budget, and one with no rate is a gap", async () => {
    const { plan } = await draftOf(fleet, `${ROME} under 3000 GBP, with a yacht`);
    expect(costOf(plan, "yacht")).toBe(9000);
    expect(failedChecks(plan)).toContain("within_budget");
    expect(statusesOf(plan, "budget")).toEqual(["unmet"]);
    expect(costOf(plan, "mooring")).toBeUndefined();
    expect(plan.gaps).toContain("With no rate for ZZZ, no total includes mooring.");
  });

  test("its text stays text", async () => {
    const run = await naming(["budget_agent", "markup_agent"], `${ROME} from 3 May`);
    const { md, html, ics } = await exportsOf(run);
    expect(html).toContain("&#60;b&#62;x");
    for (const rendered of [html, marked.parse(md)]) {
      expect(rendered).not.toMatch(/<b>x|<i>\|?c|href="javascript|<h1>[^<]*red/);
    }
    expect(ics).toContain("<b>x</b>");
    expect(ics.match(/^END:VEVENT/gm)).toHaveLength(ics.match(/^BEGIN:VEVENT/gm).length);

    const shown = await fleet.cli(["plan", "--resume", run.id, "--approve"]);
    expect(shown.stdout).toContain("<b>x</b>");
    expect(md + html + ics + shown.stdout + shown.stderr).not.toContain("\u001b");
  });
});

describe("feedback", () => {
  const withLounge = () => draftOf(fleet, `${ROME}, with a lounge`);

  test("a revision runs it again only if what it depends on has changed", async () => {
    let run = await withLounge();
    for (const [feedback, times] of [
      ["Make it more relaxed", 1],
      ["We are now 3 people", 2],
      // The agent that it follows runs again.
      ["Fly business class", 3],
    ]) {
      run = await afterDeciding(fleet, run, { action: "revise", feedback });
      expect(stepsOf(run, "lounge_agent"), feedback).toHaveLength(times);
    }
    expect(sectionOf(run, "lounge_agent").costs[0].amount).toBe(240);
  });

  test.each([
    ["We are now 3 people", true],
    ["Make it more relaxed", false],
  ])("the amendment %j keeps its section, with a gap: %s", async (feedback, hasGap) => {
    const run = await afterDeciding(fleet, await withLounge(), { action: "amend", feedback });
    expect(run.plan.amended).toBe(true);
    expect(stepsOf(run, "lounge_agent")).toHaveLength(1);
    expect(textsOf(run, "lounge_agent")).toContain("A lounge in London");
    expect(run.plan.gaps.some((gap) => gap.startsWith("Lounges was worked out"))).toBe(hasGap);
  });
});

describe("failure", () => {
  test("it is retried when it throws, and left out once its attempts are spent", async () => {
    const run = await naming(["flaky_agent"]);
    expect(stepsOf(run, "flaky_agent")).toMatchObject([{ status: "completed", attempts: 2 }]);
    expect(textsOf(run, "flaky_agent")).toEqual(["At last"]);

    const without = await naming(["flaky_agent"], "5 days in Rome");
    expect(without.status).toBe("awaiting_approval");
    expect(stepsOf(without, "flaky_agent")).toMatchObject([
      { status: "failed", attempts: 2, error: { code: "internal_error" } },
    ]);
    expect(JSON.stringify(without)).not.toContain("private words");
    await fleet.logs.waitFor((line) => line.err?.message === "private words");
  });

  test.each([
    [1, "the result:"],
    [2, "items.0.url: must be an http"],
    [3, "costs.0.amount:"],
    [4, "items: is over the limit of 50 entries"],
    [5, "items: is over the limit of 32 KB"],
    [6, "checks.0.name: is the name of a built-in check"],
    [7, "cost: is not a known field"],
  ])("bad output (%i) fails that step only: %s", async (days, fault) => {
    const trip = { destinations: ["Rome"], days };
    const run = await draftOf(fleet, { trip, agents: ["faulty_agent", "last_agent"] });
    const error = { code: "invalid_agent_output", message: expect.stringContaining(fault) };
    expect(run).toMatchObject({ status: "awaiting_approval", error: null });
    expect(stepsOf(run, "faulty_agent")).toMatchObject([{ status: "failed", attempts: 1, error }]);
    expect(run.plan.sections.map(({ agent }) => agent)).toEqual(["last_agent"]);
    expect(run.plan.gaps).toContain("Faulty is missing from this plan.");
    expect(failedChecks(run.plan)).toEqual(["agents_answered"]);
  });

  test("removing it aborts its step, and lets the run go on", async () => {
    const drafting = naming(["hanging_agent"]);
    await fleet.logs.waitFor(({ msg }) => msg === "hanging");
    const env = { TRIPMATE_API_KEY: await fleet.createKey({ role: "operator" }) };
    expect(await fleet.cli(["agents", "remove", "hanging-agent"], { env })).toMatchObject({
      stdout: "Removed hanging_agent.\n",
      stderr: expect.stringContaining("Stop its workers too"),
    });

    const run = await drafting;
    expect(run.status).toBe("awaiting_approval");
    expect(stepsOf(run, "hanging_agent")).toMatchObject([{ error: { code: "agent_removed" } }]);
    await fleet.logs.waitFor(({ msg }) => msg === "aborted");
    await expect(naming(["hanging_agent"])).rejects.toMatchObject({ status: 400 });
  });

  test("the terminal names an agent by its title, and says when the plan lacks one", async () => {
    const { id } = await naming(["flight_agent", "lounge_agent", "faulty_agent"]);
    const { stdout, stderr } = await fleet.cli(["plan", "--resume", id, "--approve"]);
    expect(stderr).toMatch(/✓ Lounges [^]*✗ Faulty +The plan goes on without it.*items: is over/);
    expect(stdout).toMatch(/\nLounges\n.*A lounge in London[^]*lounges: €80/);
  });
});

test("its worker has the metrics of any other", async () => {
  await naming(["flight_agent", "lounge_agent", "faulty_agent"]);
  const own = await (await fetch(`${worker.opsUrl}/metrics`)).text();
  expect(own).toMatch(/_count\{queue="lounge-agent",outcome="completed"\} [1-9]/);
  expect(own).toMatch(
    /steps_skipped_total\{node="faulty_agent",code="invalid_agent_output"\} [1-9]/,
  );
  const gateway = await (await fetch(`${fleet.service("gateway").opsUrl}/metrics`)).text();
  expect(gateway).toContain('tripmate_queue_backlog{queue="lounge-agent"} ');
});

describe("a name in use", () => {
  const another = { ...LOUNGE, description: "Something else" };

  test("stops a worker with another declaration", async () => {
    const file = project.agent(another);
    expect(await fleet.cli(["serve", file])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`${file}: name: lounge_agent is taken by a running agent`),
    });
  });

  test("admits a replica, and a higher version", async () => {
    const always = { name: "last_agent", when: "always", version: 2, run: witness };
    await fleet.serve([LOUNGE, always].map(project.agent));
    const { stdout } = await fleet.cli(["agents"], { env: { TRIPMATE_URL: "" } });
    expect(stdout).toMatch(/^lounge_agent +outside +2 +1 +flight_agent +lounge, Priority Pass$/m);
    expect(stdout).toMatch(/^last_agent +outside +2 +2 +- +always$/m);
    expect(textsOf(await draftOf(fleet, ROME), "last_agent")).toContain("hotel_agent");
  });
});
