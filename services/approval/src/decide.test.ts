import { Action, ApprovalOptions } from "@tripmate/contracts";
import { nextAlarmOf } from "@tripmate/workflow";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decide, passTime } from "./decide.ts";

const DEADLINE = 100_000;
const at = (now) => ({ now, policy: { retentionMs: 1000 } });
const verdictTo = (action) => ({ action, feedback: null, actor: "Ana", via: "link", keyId: null });
const snapshotOf = (run) => ({ run, state: () => ({}) });
const typesOf = (change) => change?.events.map(({ type }) => type) ?? [];

/** A run that parked at time zero, after the decisions in `earlier`. */
function parked(options = {}, { failedChecks = [], earlier = [], hashOf = String } = {}) {
  const closed = earlier.map((action) => ({ status: "revised", verdict: verdictTo(action) }));
  const approvals = [...closed, { status: "pending", failedChecks, createdAt: 0 }];
  return snapshotOf({
    status: "awaiting_approval",
    node: "human_approval",
    seq: 1,
    steps: [{ node: "human_approval", status: "waiting" }],
    meta: {
      options: ApprovalOptions.parse({ timeout_seconds: DEADLINE / 1000, ...options }),
      approvals: approvals.map((approval, index) => ({
        ...approval,
        revision: index + 1,
        draftHash: hashOf(index),
      })),
    },
  });
}

test.each([
  ["approve", "approved", { status: "running", node: "final_agent" }],
  ["amend", "amended", { status: "running", node: "final_agent" }],
  ["revise", "revised", { status: "running", node: "supervisor_agent" }],
  ["reject", "rejected", { status: "rejected" }],
])("%s closes the approval as %s", (action, status, run) => {
  const change = decide(parked(), 1, verdictTo(action), at(DEADLINE - 1));
  expect(change.run).toMatchObject({ ...run, meta: { approvals: [{ status }] } });
  expect(typesOf(change)).toEqual(["approval.decided", `run.${run.status}`]);
});

test.each([
  ["expire", [], "expired"],
  ["approve", [], "approved"],
  ["approve", ["within_budget"], "expired"],
])("on_timeout %s with %j failed gives %s, whoever notices", (on_timeout, failedChecks, status) => {
  const snapshot = parked({ on_timeout }, { failedChecks });
  const change = passTime(snapshot, at(DEADLINE));
  expect(change.run.meta.approvals).toMatchObject([{ status }]);
  expect(decide(snapshot, 1, verdictTo("reject"), at(DEADLINE))).toEqual(change);
  expect(passTime(snapshot, at(DEADLINE - 1))).toBeNull();
});

test.each([
  ["revise", 5],
  ["amend", 10],
])("%s may be chosen %i times", (action, cap) => {
  const after = (count, next) =>
    decide(parked({}, { earlier: Array(count).fill(action) }), count + 1, verdictTo(next), at(1));
  expect(after(cap - 1, action)).not.toBeNull();
  expect(after(cap, action)).toBeNull();
  expect(after(cap, "approve")).not.toBeNull();
});

test("feedback that left the draft as it was is bounded apart from revisions", () => {
  const after = (count) => {
    const earlier = Array(count).fill("revise");
    const snapshot = parked({ max_revisions: 1 }, { earlier, hashOf: () => "same" });
    return decide(snapshot, count + 1, verdictTo("revise"), at(1));
  };
  expect(after(9)).not.toBeNull();
  expect(after(10)).toBeNull();
});

const terms = fc.record(
  {
    approvers: fc.constant("Ana"),
    allowed_actions: fc.subarray(Action.options, { minLength: 1 }),
    remind_after_seconds: fc.integer({ min: 1, max: 99 }),
    escalate_to: fc.constant("Cy"),
  },
  { requiredKeys: ["approvers"] },
);

test("left alone, each alarm rings once and the last ends the run", () => {
  const property = fc.property(terms, (options) => {
    let snapshot = parked(options);
    const rung = {};
    for (let now; (now = nextAlarmOf(snapshot.run)) !== null;) {
      const change = passTime(snapshot, at(now));
      for (const type of typesOf(change)) rung[type] = [...(rung[type] ?? []), now];
      snapshot = snapshotOf(change.run);
    }
    expect(rung).toEqual({
      "approval.reminded": options.remind_after_seconds && [options.remind_after_seconds * 1000],
      "approval.escalated": options.escalate_to && [DEADLINE / 2],
      "run.expired": [DEADLINE],
    });
  });
  fc.assert(property, { seed: 4 });
});

test("in any order of callers and clocks, the first that may close the approval does", () => {
  const call = fc.record({
    now: fc.integer({ min: 1, max: DEADLINE * 1.2 }),
    revision: fc.integer({ min: 1, max: 3 }),
    action: fc.option(fc.constantFrom(...Action.options)),
  });
  const property = fc.property(terms, fc.array(call), (options, calls) => {
    let snapshot = parked(options, { earlier: ["revise"] });
    for (const { now, revision, action } of calls) {
      const change = action
        ? decide(snapshot, revision, verdictTo(action), at(now))
        : passTime(snapshot, at(now));
      if (change) snapshot = snapshotOf(change.run);
    }

    const allowed = options.allowed_actions ?? Action.options;
    const winner = calls.find(
      ({ now, revision, action }) =>
        (!action || revision === 2) && (now >= DEADLINE || allowed.includes(action)),
    );
    const { closedAt, verdict } = snapshot.run.meta.approvals[1];
    expect(closedAt).toBe(winner?.now);
    expect(verdict?.action).toBe(winner?.now < DEADLINE ? winner.action : undefined);
    expect(snapshot.run.seq).toBe(winner ? 2 : 1);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});
