import fc from "fast-check";
import { expect, it } from "vitest";
import { bookkeeping } from "./bookkeeping.ts";
import { essayWorkflow } from "./essay.fixture.ts";
import { keysFor } from "./keys.ts";
import { readPolicy } from "./policy.ts";
import { hasEnded, isActive, RunRecord } from "./run.ts";
import {
  beginStep,
  completeStep,
  createRun,
  endRun,
  failStep,
  onceBegun,
  resumeRun,
  retryRun,
  takeOverStep,
} from "./transitions.ts";

const policy = readPolicy({});
/** The writer may also stop to ask for a topic. */
const topic = { status: "awaiting_input", question: "About what?", next: () => "write" };
const graph = { ...essayWorkflow.graph, nodes: { ...essayWorkflow.graph.nodes, topic } };
const keys = keysFor({ prefix: "test", isCluster: false }, "essay");
const STOPS = {
  write: { next: "edit" },
  edit: { parkedAt: "review", status: "awaiting_approval" },
  publish: { end: "completed" },
};

const isParked = ({ status }) => status.startsWith("awaiting_");
const begun = (run) => isActive(run) && run.taken;
const failing = (remedy) => (run, context) =>
  begun(run) && failStep(run, { code: "c", message: "m", remedy }, context, 0.5);
/** A step that ends before its beginning is stored. */
const quickly = (move) => (run, context) =>
  isActive(run) && onceBegun(run, context, (taken) => move(taken, context));
const completing = (run, context) => begun(run) && completeStep(run, STOPS[run.node], context);
const asking = (run, context) =>
  begun(run) &&
  run.node === "write" &&
  completeStep(run, { parkedAt: "topic", status: topic.status }, context);
const answering = (accepted) => (run, context) =>
  run.status === "awaiting_approval" &&
  resumeRun({ run, state: () => ({}) }, { graph, answer: { accepted } }, context);

/** Each gives a change, or false where it does not apply. Delivering twice is a crash. */
const MOVES = {
  deliver: (run, context) => isActive(run) && beginStep(run, context),
  takeOver: (run, context) => isActive(run) && takeOverStep(run, context),
  complete: completing,
  completeQuickly: quickly(completing),
  throwQuickly: quickly(failing({ kind: "retry" })),
  throw: failing({ kind: "retry" }),
  giveUp: failing({ kind: "give_up" }),
  postpone: failing({ kind: "postpone", delayMs: 3_600_000 }),
  accept: answering(true),
  sendBack: answering(false),
  ask: asking,
  askQuickly: (run, context) => run.node === "write" && quickly(asking)(run, context),
  reply: (run, context) =>
    run.status === "awaiting_input" &&
    resumeRun({ run, state: () => ({}) }, { graph, answer: {} }, context),
  expire: (run, context) => isParked(run) && endRun(run, "expired", context),
  cancel: (run, context) => !hasEnded(run) && endRun(run, "cancelled", context),
  retry: (run, context) => run.status === "failed" && retryRun(run, context),
};

function play(moves) {
  const identity = { id: "run", tenant: "t", node: "write", meta: null, traceparent: null };
  const history = [createRun(identity, { now: 0, policy })];
  for (const move of moves) {
    const { run } = history.at(-1);
    const change = MOVES[move](run, { now: run.readyAt + 1, policy });
    if (change) history.push(change);
  }
  return history;
}

const anyMove = fc.oneof(
  { weight: 12, arbitrary: fc.constantFrom("deliver", "complete") },
  { weight: 6, arbitrary: fc.constantFrom("throw", "postpone", "accept", "sendBack", "retry") },
  { weight: 4, arbitrary: fc.constantFrom("completeQuickly", "throwQuickly") },
  { weight: 4, arbitrary: fc.constantFrom("ask", "askQuickly", "reply", "reply") },
  { weight: 1, arbitrary: fc.constantFrom("takeOver", "giveUp", "cancel", "expire") },
);
const histories = fc.array(anyMove, { maxLength: 80, size: "max" }).map(play);
const holds = (arbitrary, check) =>
  fc.assert(fc.property(arbitrary, check), { seed: 7, numRuns: 300 });

it("advances the sequence by one whenever the job that is owed changes, and only then", () => {
  holds(histories, (history) => {
    history.slice(1).forEach(({ run }, at) => {
      expect(run.seq).toBe(history[at].run.seq + (run.taken ? 0 : 1));
      expect(RunRecord.safeParse(run).error).toBeUndefined();
    });
  });
});

it("keeps at most one step open, and reports each completed step once", () => {
  holds(histories, (history) => {
    const { steps } = history.at(-1).run;
    expect(steps.slice(0, -1).filter(({ status }) => status !== "completed")).toEqual([]);
    const reported = history
      .flatMap(({ events }) => events)
      .filter(({ type }) => type === "step.completed");
    const worked = steps.filter(({ node, status }) => status === "completed" && node in STOPS);
    expect(reported.map(({ data }) => data.step)).toEqual(worked.map(({ node }) => node));
  });
});

it("reports every change of status, and nothing after an ending", () => {
  holds(histories, (history) => {
    history.slice(1).forEach(({ run, events }, at) => {
      const reported = events.map(({ type }) => type).filter((type) => type.startsWith("run."));
      const before = history[at].run.status;
      const through = before === "queued" && run.status !== "cancelled" ? ["running"] : [];
      const changes = [...new Set([before, ...through, run.status])].slice(1);
      expect(reported).toEqual(changes.map((status) => `run.${status}`));
      if (hasEnded(run)) expect(events.at(-1).type).toBe(`run.${run.status}`);
    });
  });
});

it("always owes an unparked run a check, and lists a deleted run nowhere", () => {
  holds(histories, (history) => {
    const listedIn = new Set();
    const runs = [null, ...history.map(({ run }) => run), null];
    runs.slice(1).forEach((run, at) => {
      for (const [command, key] of bookkeeping(
        { keys, policy, workflow: essayWorkflow },
        "run",
        runs[at],
        run,
      )) {
        listedIn[command === "ZADD" ? "add" : "delete"](key);
      }
      if (run) expect(listedIn.has(keys.due("upkeep").partFor(run.id))).toBe(!isParked(run));
    });
    expect(listedIn).toEqual(new Set());
  });
});

it("parks with its pause's status, neither ended nor in its tenant's backlog", () => {
  const exits = new Set();
  holds(histories, (history) => {
    history.forEach(({ run }, at) => {
      if (!isParked(run)) return;
      expect(run.status).toBe(graph.nodes[run.node].status);
      expect(run.steps.at(-1)).toMatchObject({ node: run.node, status: "waiting" });
      expect([hasEnded(run), run.expiresAt]).toEqual([false, null]);
      const writes = bookkeeping({ keys, policy, workflow: essayWorkflow }, "run", null, run);
      expect(writes.map(([, key]) => key)).toEqual([
        keys.index(run.status).partFor(run.id),
        keys.waiting(run.node).partFor(run.id),
      ]);
      if (history[at + 1]) exits.add(`${run.status} to ${history[at + 1].run.status}`);
    });
  });
  const everyExit = ["awaiting_approval", "awaiting_input"].flatMap((pause) =>
    ["running", "expired", "cancelled"].map((status) => `${pause} to ${status}`),
  );
  expect(exits).toEqual(new Set(everyExit));
});

it("fails a step that never succeeds, whatever mix of crashes, errors and delays it meets", () => {
  const trouble = fc.constantFrom(
    ["deliver"],
    ["takeOver"],
    ["deliver", "throw"],
    ["throwQuickly"],
    ["deliver", "postpone"],
  );
  holds(fc.array(trouble, { minLength: 30, maxLength: 30 }), (moves) => {
    expect(play(moves.flat()).at(-1).run.status).toBe("failed");
  });
});
