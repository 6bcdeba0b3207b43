// The workflow's commit rule, the approval service's decisions and the final agent's gate, with a
// planner that gives any total. `stages.full.test.ts` holds a real fleet to the same promises.
import { decide } from "@tripmate/approval/decide";
import { Action, firstTripState } from "@tripmate/contracts";
import { completeStep } from "@tripmate/engine/transitions";
import { afterAmendment, deliverIfApproved } from "@tripmate/final-agent/stages";
import { soundTrip } from "@tripmate/travel/plan.fixture";
import { BLANK_META, createTripWorkflow, tripGraph } from "@tripmate/workflow";
import fc from "fast-check";
import { expect, test } from "vitest";

const workflow = createTripWorkflow({ prefix: "t", isCluster: false });
const SOUND_PLAN = { ...soundTrip().plan, days: [], stays: [], flights: [] };
const totals = fc.integer({ min: 1, max: 10 }).map((hundreds) => hundreds * 100);
const pricings = fc.record({
  total: fc.option(totals, { freq: 10 }),
  isWhole: fc.constantFrom(true, true, false),
  breaches: fc.constantFrom(false, false, false, true),
});
const policies = fc.record({
  version: fc.constant(1),
  currency: fc.constant("EUR"),
  auto_approve_up_to: fc.option(totals, { nil: undefined, freq: 2 }),
  stages: fc
    .array(fc.option(totals, { nil: undefined, freq: 2 }), { maxLength: 4, size: "max" })
    .map((figures) => figures.map((above, at) => ({ name: `s${at}`, above, approvers: ["Ana"] }))),
});
const moves = fc.record({
  action: fc.oneof(
    { arbitrary: fc.constantFrom("approve", "approve", "amend"), weight: 4 },
    { arbitrary: fc.constantFrom(...Action.options), weight: 1 },
  ),
  /** A move on an earlier approval has lost a race, or is a repeat after a restart. */
  back: fc.constantFrom(0, 0, 0, 1, 2),
  givesReason: fc.constantFrom(true, true, false),
  needsAnotherLook: fc.constantFrom(false, false, true),
  pricing: pricings,
});

function planPriced({ total, isWhole, breaches }, number) {
  const money = total === null ? null : { amount: total, currency: "EUR" };
  return {
    ...SOUND_PLAN,
    title: `Plan ${number}`,
    checks: [{ name: "within_policy", passed: !breaches, detail: "" }],
    policy: { version: 1, total: money, fully_costed: isWhole && total !== null },
  };
}

/** Plays the moves, and notes apart from the product who has vouched for which total. */
function play(policy, first, script) {
  const context = { now: 1, policy: { retentionMs: 1 } };
  let state = firstTripState({ query: "", trip: null, agents: null, today: "2027-01-01", policy });
  let run = { id: "run_1", tenant: "t", seq: 1, status: "running", steps: [], meta: BLANK_META };
  const events = [];
  const vouched = new Map();

  function commit(change) {
    const extended = workflow.extend(change, { before: run, state: () => state });
    events.push(...extended.events);
    run = JSON.parse(JSON.stringify(extended.run));
    state = { ...state, ...run.answer };
  }
  function finishStep(update) {
    state = { ...state, ...update };
    const next = run.node === "final_agent" ? tripGraph.nodes.final_agent.next(state) : null;
    const exit = next?.end ? next : { parkedAt: "human_approval", status: "awaiting_approval" };
    commit(completeStep(run, exit, context));
  }

  finishStep({ plan: planPriced(first, 0) });
  if (run.status === "running") finishStep(deliverIfApproved(state, state.plan));
  for (const [at, { action, back, givesReason, needsAnotherLook, pricing }] of script.entries()) {
    const approval = run.meta.approvals.at(-1 - back);
    if (!approval) continue;
    const feedback = givesReason || action !== "approve" ? "Because" : null;
    const verdict = { action, feedback, actor: "Ana", via: "key", keyId: null };
    const change = decide({ run, state: () => state }, approval.revision, verdict, context);
    if (approval.status === "pending" && action === "approve" && feedback) {
      expect(change).not.toBeNull();
    }
    if (!change) continue;
    const seen = state.plan;
    if (action === "revise") vouched.clear();
    else vouched.set(approval.stage?.name, { seen, action, feedback });
    commit(change);
    if (run.status !== "running") continue;

    const plan = planPriced(pricing, at + 1);
    const reasons = needsAnotherLook ? ["A check fails."] : [];
    if (action === "revise") finishStep({ plan });
    if (action === "approve") finishStep(deliverIfApproved(state, seen));
    if (action === "amend") finishStep({ plan, ...afterAmendment(state, seen, plan, reasons) });
  }
  return { run, plan: state.plan, events, vouched };
}

const totalOf = (plan) => plan.policy.total?.amount ?? Infinity;
const breaches = (plan) => !plan.checks[0].passed;

test("no plan is delivered without every stage that its total needs, and each decides once", () => {
  const seen = { automatic: 0, byStages: 0, amended: 0 };
  const scripts = fc.array(moves, { minLength: 6, maxLength: 14 });
  const property = fc.property(policies, pricings, scripts, (policy, first, script) => {
    const { run, plan, events, vouched } = play(policy, first, script);
    const decided = events.filter(({ type }) => type === "approval.decided");
    const revisions = decided.map(({ data }) => data.revision);
    expect(revisions).toEqual(revisions.map((_, at) => at + 1));

    const { total, isWhole } = first;
    const isSmall = total !== null && total <= policy.auto_approve_up_to;
    const wasAutomatic = run.meta.approvals.some(({ verdict }) => verdict?.via === "policy");
    expect(wasAutomatic).toBe(isSmall && isWhole && !first.breaches);
    if (wasAutomatic) seen.automatic += 1;
    if (run.status !== "completed" || wasAutomatic) return;

    const needed = policy.stages.filter(
      ({ above = -1 }) => totalOf(plan) > above || !plan.policy.fully_costed,
    );
    expect(vouched.size).toBeGreaterThan(0);
    for (const { name } of needed) {
      const { seen: draft, action, feedback } = vouched.get(name);
      expect(totalOf(draft)).toBeGreaterThanOrEqual(totalOf(plan));
      if (breaches(plan)) expect([draft, action, feedback]).toEqual([plan, "approve", "Because"]);
    }
    if (needed.length > 1) seen.byStages += 1;
    if (plan.title !== "Plan 0") seen.amended += 1;
  });
  fc.assert(property, { seed: 17, numRuns: 500, unbiased: true });
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(50);
});
