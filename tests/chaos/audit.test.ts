import fc from "fast-check";
import { expect, test } from "vitest";
import { audit } from "./audit.ts";
import { answerTo } from "./chat.ts";
import { nothingLost } from "./history.ts";

const PASS = ["supervisor_agent", "flight_agent", "hotel_agent", "itinerary_agent"];
const event = (type, data = {}) => ({ type, data });
const step = (name) => ["started", "completed"].map((how) => event(`step.${how}`, { step: name }));

/** Makes ids, steps and webhooks fit the events, as a faulty engine would. */
function agree(history) {
  const [run] = history.recorded;
  run.events = run.events.map((one, at) => ({ ...one, id: `evt_a_${at + 1}` }));
  const completed = run.events.filter(({ type }) => type === "step.completed");
  run.steps = completed.map(({ data }) => ({ name: data.step, status: "completed" }));
  history.webhooks = run.events.filter(({ type }) => /requested|run.(completed|failed)/.test(type));
  return history;
}

/** A thread in which each of these messages was answered in turn. */
function threadOf(...contents) {
  const turns = contents.map((content, at) => ({ content, turn: at + 1, status: "completed" }));
  return {
    id: "thr_a",
    messages: turns.flatMap((one) => [
      { ...one, role: "user" },
      { ...one, role: "assistant", content: answerTo(one.content, one.turn) },
    ]),
    turnEvents: turns.flatMap(({ turn }) => [
      event("turn.started", { turn }),
      event("turn.completed", { turn }),
    ]),
  };
}

/** A run that lost a worker, failed, was retried, was amended twice and completed. */
function soundHistory() {
  const decisions = [1, 2].map((revision) => ({ revision, action: "amend" }));
  const events = [
    event("run.queued"),
    event("step.started", { step: "supervisor_agent" }),
    event("step.started", { step: "supervisor_agent" }),
    event("step.failed", { step: "supervisor_agent" }),
    event("run.failed"),
    event("run.queued"),
    ...PASS.flatMap(step),
    ...decisions.flatMap((decision) => [
      event("approval.requested"),
      event("approval.decided", { ...decision }),
      ...step("final_agent"),
    ]),
    event("run.completed"),
  ];
  const run = { id: "run_a", external_id: "a", status: "completed", final_response: "# Lisbon" };
  const messages = ["one", "two"].map((content, at) => ({ content, turn: at + 1 }));
  return agree({
    promised: [{ externalId: "a", runId: "run_a", endings: ["completed"], decisions, undone: [] }],
    recorded: [{ ...run, selected_agents: PASS.slice(1), events }],
    promisedThreads: [{ name: "chat", threadId: "thr_a", messages, wasGone: false }],
    recordedThreads: [threadOf("one", "two")],
    lost: nothingLost(),
    deliveries: [],
    leftovers: [],
    surprises: [],
  });
}

function findingsAfter(corrupt, lost = {}) {
  const history = soundHistory();
  const { recorded, promised, recordedThreads, promisedThreads } = history;
  const [run, promise, thread, chat] = [
    recorded,
    promised,
    recordedThreads,
    promisedThreads,
  ].flat();
  corrupt({ history, run, promise, thread, chat });
  Object.assign(history.lost, lost);
  return audit(history);
}

const rulesBrokenBy = (corrupt) => findingsAfter(corrupt).map(({ rule }) => rule);

test("a sound history passes", () => {
  expect(rulesBrokenBy(() => undefined)).toEqual([]);
});

test("an answer may end with its sources", () => {
  const sources = "\n\nSources:\n\n- [Hotel Larkspur](https://larkspur.example/)";
  expect(rulesBrokenBy(({ thread }) => (thread.messages[3].content += sources))).toEqual([]);
});

const TAKEN = { http_status: 204, error: null };
const LOST = { http_status: null, error: "outcome_lost" };
const UNEXPLAINED = ["every_repeat_explained"];

test.each([
  ["a lost outcome", 1, [LOST, TAKEN], []],
  ["a late outcome", 1, [{ ...TAKEN, error: "outcome_late" }, TAKEN], []],
  ["a redelivery", 1, [TAKEN, { ...TAKEN, redelivery: true }], []],
  ["nothing", 1, [], UNEXPLAINED],
  ["one success", 1, [TAKEN], UNEXPLAINED],
  ["two successes", 1, [TAKEN, TAKEN], UNEXPLAINED],
  ["a refusal, which took nothing", 1, [{ http_status: 500, error: null }, TAKEN], UNEXPLAINED],
  ["too few causes", 2, [LOST, TAKEN], UNEXPLAINED],
])("a repeated webhook is judged by its log, which has %s", (_, repeats, attempts, expected) => {
  const broken = rulesBrokenBy(({ history }) => {
    const [first] = history.webhooks;
    history.webhooks.push(...Array(repeats).fill(first));
    history.deliveries.push({ event_id: first.id, attempts });
  });
  expect(broken).toEqual(expected);
});

test.each([
  ["a run is gone", "every_run_ends", ({ history }) => history.recorded.pop()],
  ["a run is stuck", "every_run_ends", ({ run }) => (run.status = "running")],
  ["a run was never accepted", "every_run_ends", ({ promise }) => (promise.runId = null)],
  [
    "a request made two runs",
    "one_run_per_request",
    ({ history, run }) => history.recorded.push({ ...run, id: "run_b" }),
  ],
  ["a run ends wrongly", "ends_as_decided", ({ promise }) => (promise.endings = ["rejected"])],
  ["a step is missing from the run", "history_matches_run", ({ run }) => run.steps.pop()],
  ["the final plan is missing", "history_matches_run", ({ run }) => (run.final_response = null)],
  [
    "two racers both won",
    "decisions_once",
    ({ promise }) => promise.decisions.push({ revision: 2, action: "reject" }),
  ],
  ["nobody made a decision", "decisions_once", ({ promise }) => promise.decisions.pop()],
  ["a webhook is missing", "every_webhook_delivered", ({ history }) => history.webhooks.pop()],
  [
    "a webhook reports what never happened",
    "no_webhook_invented",
    ({ history }) => history.webhooks.push({ id: "evt_a_99", type: "run.rejected" }),
  ],
  ["a job is left", "nothing_left_over", ({ history }) => history.leftovers.push("a job")],
  ["a process crashed", "no_surprises", ({ history }) => history.surprises.push("a crash")],
])("it finds that %s", (_, rule, corrupt) => {
  expect(rulesBrokenBy(corrupt)).toContain(rule);
});

const [{ events: SOUND }] = soundHistory().recorded;
const HOTEL = SOUND.findIndex(({ data }) => data.step === "hotel_agent");
const DRAFT = SOUND.findIndex(({ type }) => type === "approval.requested");
const LAST_DECISION = SOUND.findLastIndex(({ type }) => type === "approval.decided");
const ORDER = "steps_once_in_order";
const FINAL = "no_final_without_decision";

test.each([
  ["a step committed twice", ORDER, SOUND.toSpliced(HOTEL, 0, ...step("flight_agent"))],
  [
    "steps out of order",
    ORDER,
    SOUND.toSpliced(HOTEL - 2, 4, ...[2, 1].flatMap((at) => step(PASS[at]))),
  ],
  ["a selected agent skipped", ORDER, SOUND.toSpliced(HOTEL, 2)],
  ["a draft decided twice", ORDER, SOUND.toSpliced(LAST_DECISION, 0, SOUND[LAST_DECISION])],
  ["a second final step", ORDER, [...SOUND, ...step("final_agent"), event("run.completed")]],
  ["a final plan with no decision", FINAL, SOUND.toSpliced(DRAFT + 1, LAST_DECISION - DRAFT)],
  [
    "a final plan after a rejection",
    FINAL,
    SOUND.with(LAST_DECISION, event("approval.decided", { revision: 2, action: "reject" })),
  ],
  ["a commit with no beginning", "history_matches_run", SOUND.toSpliced(HOTEL, 1)],
])("it finds %s, though every record agrees", (_, rule, events) => {
  const broken = rulesBrokenBy(({ history, run }) => {
    run.events = events;
    agree(history);
  });
  expect(broken).toContain(rule);
});

test("no event can be lost, repeated or moved unnoticed", () => {
  const place = fc.nat(SOUND.length - 1);
  const property = fc.property(place, place, (from, to) => {
    fc.pre(from !== to);
    const lost = SOUND.toSpliced(from, 1);
    const [repeated, moved] = [SOUND, lost].map((all) => all.toSpliced(to, 0, SOUND[from]));
    for (const events of [lost, repeated, moved]) {
      expect(rulesBrokenBy(({ run }) => (run.events = events))).not.toEqual([]);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

const POSTED = "messages_once_in_order";
const ANSWERED = "answered_once_in_order";
const reads =
  (...contents) =>
  ({ thread }) =>
    Object.assign(thread, threadOf(...contents));

test.each([
  ["is gone", "every_thread_kept", ({ history }) => history.recordedThreads.pop()],
  ["was gone for a while", "every_thread_kept", ({ chat }) => (chat.wasGone = true)],
  ["has no caller", "one_thread_per_request", ({ history }) => history.promisedThreads.pop()],
  ["lacks a message", POSTED, reads("one")],
  ["has a message twice", POSTED, reads("one", "two", "two")],
  ["has its messages out of order", POSTED, reads("two", "one")],
  ["has a message that nobody sent", POSTED, reads("one", "two", "three")],
  ["lacks an answer", ANSWERED, ({ thread }) => thread.messages.pop()],
  ["has an answer twice", ANSWERED, ({ thread }) => thread.messages.push(thread.messages[3])],
  ["has a failed turn", ANSWERED, ({ thread }) => (thread.messages[3].status = "failed")],
  [
    "was answered without its history",
    ANSWERED,
    ({ thread }) => (thread.messages[3].content = answerTo("two", 1)),
  ],
  ["ended a turn twice", ANSWERED, ({ thread }) => thread.turnEvents.push(thread.turnEvents[3])],
])("it finds a thread that %s", (_, rule, corrupt) => {
  expect(new Set(rulesBrokenBy(corrupt))).toEqual(new Set([rule]));
});

const lostEvent = (type, more = {}) => ({
  events: [{ runId: "run_a", id: "evt_a_99", type, data: {}, ...more }],
});
const lostMessage = (threadId, content) => ({ messages: [{ threadId, content }] });
const REJECTION = { revision: 2, action: "reject" };
const { id: FIRST_WEBHOOK } = soundHistory().webhooks[0];

test.each([
  {
    rule: "every_run_kept",
    corrupt: ({ promise }) => promise.undone.push({ runId: "run_b", event: null }),
    evidence: { created: ["run_b"] },
    beside: [{ created: ["run_c"] }, lostEvent("run.queued", { runId: "run_b" })],
  },
  {
    rule: "nothing_undone",
    corrupt: ({ promise }) => promise.undone.push({ runId: "run_a", event: "run.cancelled" }),
    evidence: lostEvent("run.cancelled"),
    beside: [lostEvent("step.started"), lostEvent("run.cancelled", { runId: "run_b" })],
  },
  {
    rule: "decisions_once",
    corrupt: ({ promise }) => promise.decisions.push(REJECTION),
    evidence: lostEvent("approval.decided", { data: REJECTION }),
    beside: [
      lostEvent("approval.decided", { data: { ...REJECTION, revision: 1 } }),
      lostEvent("approval.decided", { data: REJECTION, runId: "run_b" }),
    ],
  },
  {
    rule: "no_webhook_invented",
    corrupt: ({ history }) => history.webhooks.push({ id: "evt_a_99", type: "run.rejected" }),
    evidence: lostEvent("run.rejected"),
    beside: [lostEvent("run.completed"), lostEvent("run.rejected", { id: "evt_a_98" })],
  },
  {
    rule: "every_repeat_explained",
    corrupt: ({ history: { webhooks } }) => webhooks.push(webhooks[0], webhooks[0]),
    evidence: { attempts: [FIRST_WEBHOOK, FIRST_WEBHOOK] },
    beside: [{ attempts: [FIRST_WEBHOOK, "evt_b_1"] }],
  },
  {
    rule: "every_thread_kept",
    corrupt: ({ history }) => history.recordedThreads.pop(),
    evidence: { created: ["thr_a"] },
    beside: [{ created: ["thr_b"] }, lostMessage("thr_a", "one")],
  },
  {
    rule: POSTED,
    corrupt: reads("one"),
    evidence: lostMessage("thr_a", "two"),
    beside: [lostMessage("thr_a", "one"), lostMessage("thr_b", "two")],
  },
])("$rule is counted apart only if that very write was lost", (row) => {
  const { rule, corrupt, evidence, beside } = row;
  expect(findingsAfter(corrupt, evidence)).toMatchObject([{ rule, lostInFailover: true }]);
  for (const lost of [{}, ...beside]) {
    expect(findingsAfter(corrupt, lost)).toMatchObject([{ rule, lostInFailover: false }]);
  }
});

test.each([
  ["a run that is stuck", ({ run }) => (run.status = "running")],
  ["a webhook that never came", ({ history }) => history.webhooks.shift()],
  ["a message that is there twice", reads("one", "two", "two")],
  ["a missing answer", ({ thread }) => thread.messages.pop()],
])("no loss excuses %s", (_, corrupt) => {
  const everything = {
    created: ["run_a", "thr_a"],
    events: SOUND.map((one) => ({ ...one, runId: "run_a" })),
    attempts: SOUND.map(({ id }) => id),
    ...lostMessage("thr_a", "two"),
  };
  const findings = findingsAfter(corrupt, everything);
  expect(findings.filter(({ lostInFailover }) => !lostInFailover)).not.toEqual([]);
});
