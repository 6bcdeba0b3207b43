import { createHmac } from "node:crypto";
import { TripMateClient } from "@tripmate/client";
import { hashJson } from "@tripmate/platform";
import { startSupplier } from "@tripmate/testing/supplier";
import { activitiesIn, targetOf } from "@tripmate/travel/edits/parts";
import { renderHtml } from "@tripmate/travel/render/html";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { park, postTo, tokenOf } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { failedChecks, sightNames } from "../understanding/plans.fixture.ts";
import { italianInventory } from "./edits.fixture.ts";
import { editsFor, expectRestUnchanged, isCarriedOut } from "./random-edits.fixture.ts";

const SECRET = "a-signing-secret-for-these-tests";
const ITALY = "3 nights in Rome and 2 nights in Florence from Paris for two, from 5 May 2031";
const PARIS = "5 days in Paris from London from 5 May 2031";
const PALACE = { kind: "stay", place: "Rome", name: "Rome Palace" };
const LONGER = { kind: "nights", place: "Rome", nights: 4 };
const NO_COLOSSEUM = { kind: "remove", name: "Colosseum" };

const { market, searches } = italianInventory();
let fleet, client, supplier;
beforeAll(async () => {
  supplier = await startSupplier(searches);
  fleet = await startFleet({
    replicas: { "final-agent": 1 },
    env: { ...supplier.env, TRIPMATE_SIGNING_SECRETS: SECRET },
  });
  client = fleet.client;
});
afterAll(() => Promise.all([fleet?.close(), supplier?.close()]));

async function decide(run, decision, by = client) {
  await by.decide(run.approval.id, decision);
  return by.wait(run.id);
}

const editsIn = ({ requirements }) => requirements.filter(({ source }) => source === "edit");
const dayOf = (plan, name) => activitiesIn(plan).find((one) => one.name === name)?.day;
const refusalOf = (promise) => promise.then(() => "accepted").catch((error) => error);

describe("random edits", () => {
  test.each([
    ITALY,
    `${ITALY}, under 2100 EUR`,
    "9 days in Japan from London from 5 May 2031",
    "A week in Spain from Amsterdam for two, must see the Prado, under 2000 EUR",
    "10 days on the Ring Road in Iceland from London",
    "Business trip from London to Berlin, meeting at 9am on 6 May 2031",
  ])(
    "on %j are previewed as delivered, met or said not to be, and move nothing else",
    async (query) => {
      const own = await fleet.clientFor({ tenant: `t${hashJson(query).slice(0, 8)}` });
      const { plan: sample } = await park(own, { query });
      const property = fc.asyncProperty(editsFor(sample), async (sent) => {
        const run = await park(own, { query });
        const preview = await own.preview(run.approval.id, sent);
        const { preview_hash } = preview;
        const after = await decide(run, { action: "amend", edits: sent, preview_hash }, own);

        const unstamped = (plan) => JSON.stringify(plan).replaceAll(/"seen_at":"[^"]+"/g, "");
        expect(unstamped(after.plan)).toBe(unstamped(preview.plan));
        expect([after.status, after.status === "completed" ? null : after.approval.notice]).toEqual(
          [preview.outcome === "delivered" ? "completed" : "awaiting_approval", preview.notice],
        );

        const edits = [...new Map(sent.map((edit) => [targetOf(edit), edit])).values()];
        const statusOf = (words) => preview.edits.find(({ quote }) => quote === words)?.status;
        const statuses = after.decision.edits_in_words.map(statusOf);
        expect(statuses).toEqual(
          edits.map((one) => (isCarriedOut(one, after.plan) ? "met" : "unmet")),
        );
        if (statuses.includes("unmet")) expect(preview.outcome).toBe("comes_back");
        expectRestUnchanged(run.plan, after.plan, edits);
        const mayFail = ["request_met", "within_budget", ...failedChecks(run.plan)];
        expect(failedChecks(after.plan).filter((name) => !mayFail.includes(name))).toEqual([]);
      });
      await fc.assert(property, { seed: 18, numRuns: 6, endOnFailure: true });
    },
  );
});

describe("a preview", () => {
  test("gives a link's holder the plan and its total, and leaves the run as it was", async () => {
    const run = await park(client, { query: ITALY });
    const holder = new TripMateClient({ url: fleet.url, token: tokenOf(run.approval.resume_url) });
    const preview = await holder.preview(run.approval.id, [PALACE]);
    const { difference } = run.plan.stays[0].alternatives.find(({ name }) => name === PALACE.name);
    expect(preview).toMatchObject({
      outcome: "delivered",
      notice: null,
      difference,
      total: { amount: run.plan.budget.total + difference.amount },
      failed_checks: [],
      edits: [{ quote: "Stay in Rome: Rome Palace", source: "edit", status: "met" }],
    });
    expect(preview.plan.stays[0].alternatives[0].name).toBe(run.plan.stays[0].name);
    expect(await client.getRun(run.id)).toEqual(run);
  });

  test("is for those who may decide, on a draft that waits and takes changes", async () => {
    const run = await park(client, { query: ITALY });
    const previewBy = async (holder) =>
      refusalOf((await fleet.clientFor(holder)).preview(run.approval.id, [PALACE]));
    expect(await previewBy({ role: "submitter" })).toMatchObject({ status: 403 });
    expect(await previewBy({ tenant: "other" })).toMatchObject({ status: 404 });
    await client.decide(run.approval.id, { action: "reject" });
    expect(await previewBy({})).toMatchObject({ status: 409, code: "already_decided" });

    const fixed = await park(client, { query: ITALY, approval: { allowed_actions: ["approve"] } });
    expect(await refusalOf(client.preview(fixed.approval.id, [PALACE]))).toMatchObject({
      code: "action_not_allowed",
    });
  });

  test("of one run or tenant keeps no other waiting", async () => {
    const other = await fleet.clientFor({ tenant: "other" });
    const [first, second, theirs] = await Promise.all(
      [client, client, other].map((own) => park(own, { query: ITALY })),
    );
    let release, arrive;
    const held = new Promise((resolve) => (release = resolve));
    market.asked = () => (arrive(), held);
    onTestFinished(() => void (market.asked = () => Promise.resolve()));
    async function hold({ approval }, nights) {
      const arrived = new Promise((resolve) => (arrive = resolve));
      const preview = client.preview(approval.id, [{ kind: "nights", place: "Florence", nights }]);
      await arrived;
      return { preview };
    }

    const slow = [await hold(first, 1), await hold(first, 3)];
    const busy = (run) => refusalOf(client.preview(run.approval.id, [PALACE]));
    expect((await busy(first)).message).toContain("This run has 2 previews under way");
    slow.push(await hold(second, 4));
    expect(await busy(second)).toMatchObject({ status: 429, code: "previews_busy" });
    expect(await other.preview(theirs.approval.id, [PALACE])).toMatchObject({ notice: null });
    release();
    await Promise.all(slow.map(({ preview }) => preview));
    expect(await busy(first)).toBe("accepted");
  });

  test("is refused past 60 a minute for one run", async () => {
    const { approval } = await park(client, { query: "2 days in Porto" });
    const codes = [];
    for (let count = 0; count < 61; count++) {
      codes.push((await refusalOf(client.preview(approval.id, [NO_COLOSSEUM]))).code);
    }
    expect(codes).toEqual([...Array(60).fill("invalid_request"), "rate_limited"]);
  });
});

describe("an edit is refused at once, by both routes", () => {
  let run;
  beforeAll(async () => {
    run = await park(client, { query: ITALY });
  });

  test.each([
    [{ kind: "remove", name: "Eiffel Tower" }, 'no activity called "Eiffel Tower"'],
    [{ kind: "remove", name: "Vatican" }, 'It has "Vatican Museums"'],
    [
      { kind: "move", name: "Colosseum", day: 5 },
      "Colosseum is in Rome, and day 5 is spent in Florence",
    ],
    [{ kind: "move", name: "Colosseum", day: 9 }, "the trip has no such day"],
    [{ ...PALACE, name: "Hotel Eden" }, '"Hotel Eden" is not an alternative for the stay in Rome'],
    [
      { kind: "journey", from: "Rome", to: "Paris", name: "By train" },
      'no journey from "Rome" to "Paris"',
    ],
    [{ ...LONGER, place: "Venice" }, 'no stop called "Venice". It stops in Rome and Florence'],
    [{ ...LONGER, nights: 3 }, "3 nights in Rome already"],
    [{ ...LONGER, nights: 59 }, "at most 60 days, and these nights make it 62"],
    [{ ...LONGER, nights: 0 }, "edits.1.nights: must be at least 1"],
    [{ ...LONGER, price: 1 }, "edits.1.price: is not a known field"],
    [{ kind: "upgrade" }, "must be journey, stay, move, remove or nights"],
  ])("%j", async (edit, sentence) => {
    const edits = [NO_COLOSSEUM, edit];
    const { id } = run.approval;
    for (const sent of [
      client.preview(id, edits),
      client.decide(id, { action: "amend", edits }),
    ].map(refusalOf)) {
      const { status, message } = await sent;
      expect([status, message]).toEqual([400, expect.stringContaining(sentence)]);
      expect(message).toMatch(/^edits\.1/);
    }
  });

  test.each([
    [{ action: "approve", edits: [PALACE] }, "edits: cannot be given with approve"],
    [{ action: "amend", edits: [] }, "feedback: is required to amend"],
    [{ action: "amend", edits: Array(51).fill(PALACE) }, "edits: is over the limit of 50 edits"],
  ])("and so is the request %#", async (body, detail) => {
    expect(await postTo(run.approval.resume_url, body)).toMatchObject({
      status: 400,
      body: { detail },
    });
    expect(await client.getRun(run.id)).toEqual(run);
  });
});

describe("a decision with edits", () => {
  test("can be repeated, is audited in words, and is covered by its record", async () => {
    const { approval } = await park(client, { query: ITALY });
    const edits = [{ kind: "remove", name: "colosseum" }, LONGER];
    const first = await postTo(approval.resume_url, { action: "amend", edits });
    expect(first).toMatchObject({ status: 202, body: { decision: { edits, feedback: null } } });
    expect(first.body.audit.at(-1).edits_in_words).toEqual([
      "Remove Colosseum",
      "4 nights in Rome",
    ]);
    await client.wait(approval.run_id);
    expect(await postTo(approval.resume_url, { approved: false, edits })).toEqual(first);
    const other = await postTo(approval.resume_url, { action: "amend", edits: [LONGER] });
    expect(other).toMatchObject({ status: 409, body: { code: "already_decided" } });

    const record = await client.call("getDecisionRecord", { params: { id: approval.id } });
    const keyed = createHmac("sha256", SECRET).update(`decision:acme:${hashJson(edits)}`);
    expect(record.edits_hash).toBe(keyed.digest("hex"));
  });

  test("has new dates quoted again, or says that they are estimates", async () => {
    const run = await park(client, { query: ITALY });
    const { plan } = await client.preview(run.approval.id, [LONGER]);
    const rises = (list) =>
      plan[list].map(({ price }, at) => price.amount - run.plan[list][at].price.amount);
    expect([rises("flights"), rises("stays")]).toEqual([
      [0, 1, 1],
      [0, 1],
    ]);
    expect(plan.changes.join(" ")).toMatch(
      /new dates, the stay in Florence is quoted at €\d+, not/,
    );

    const late = await client.preview(run.approval.id, [
      { ...LONGER, nights: 7 },
      { kind: "stay", place: "Florence", name: "Florence Palace" },
    ]);
    expect(late.plan.stays[1]).not.toHaveProperty("option_id");
    expect(late.plan.flights[2]).not.toHaveProperty("price");
    expect(late.plan.changes.join(" ")).toContain(
      "No supplier quotes the journey from Florence to Paris",
    );
    expect(late.notice).toContain('"Stay in Florence: Florence Palace". It is not on offer');
  });

  test("comes back if prices have changed since its preview", async () => {
    const run = await park(client, { query: ITALY });
    const { preview_hash } = await client.preview(run.approval.id, [LONGER]);
    market.surcharge = 5;
    onTestFinished(() => void (market.surcharge = 0));
    const after = await decide(run, { action: "amend", edits: [LONGER], preview_hash });
    expect(after.approval.notice).toContain("It is not the plan that was previewed");
  });

  test("says why a move cannot work, and leaves the days alone", async () => {
    const run = await park(client, { query: PARIS });
    const move = { kind: "move", name: "Louvre", day: 2 };
    const closed = await client.preview(run.approval.id, [move]);
    expect(closed.edits[0].detail).toMatch(/^Usually closed on Tuesdays, so not on day 2/);
    expect(closed.plan).toMatchObject({ days: run.plan.days, changes: [] });
    const full = await client.preview(run.approval.id, [{ ...move, day: 5, part: "evening" }]);
    expect(full.edits[0].detail).toMatch(/^Day 5 has no room for it in the evening/);
  });

  test("gives way to fewer nights or a shorter trip, with nothing left to look at again", async () => {
    const run = await park(client, { query: "6 days in Paris from London" });
    const [name] = sightNames(run.plan);
    const edits = [
      { kind: "nights", place: "Paris", nights: 9 },
      { kind: "move", name, day: 10 },
    ];
    const longer = await decide(run, { action: "revise", edits });
    const fewer = await client.preview(longer.approval.id, [{ ...edits[0], nights: 4 }]);
    expect(fewer.outcome).toBe("delivered");
    expect(editsIn(fewer.plan).find(({ kind }) => kind === "sight").status).toBe("set_aside");

    const { status, plan } = await decide(longer, { action: "amend", feedback: "Make it 4 days" });
    expect([status, plan.days.length]).toEqual(["completed", 4]);
    expect(plan.changes.join()).not.toContain("By hand");
  });

  test("lasts through revisions and feedback, until something contradicts it", async () => {
    const run = await park(client, { query: ITALY });
    const train = { kind: "journey", from: "Paris", to: "Rome", name: "The 09:30 train" };
    const [inFlorence] = sightNames({ days: [run.plan.days[4]] });
    const move = { kind: "move", name: inFlorence, day: 6 };
    const edits = [PALACE, train, NO_COLOSSEUM, move];
    const second = await decide(run, { action: "revise", edits });
    const third = await decide(second, {
      action: "revise",
      feedback: "one more day in Rome, we are 3",
    });
    expect(editsIn(third.plan).map(({ status }) => status)).toEqual(Array(4).fill("met"));
    expect([third.plan.stays[0].name, third.plan.flights[0].name]).toEqual([
      PALACE.name,
      train.name,
    ]);
    expect([dayOf(third.plan, "Colosseum"), dayOf(third.plan, inFlorence)]).toEqual([undefined, 7]);

    const last = await decide(third, {
      action: "amend",
      edits: [{ ...PALACE, name: run.plan.stays[0].name }],
      feedback: "Add the Colosseum. No trains.",
    });
    expect(sightNames(last.plan)).toContain("Colosseum");
    expect(last.plan.flights[0].mode).toBe("flight");
    expect(editsIn(last.plan).map(({ quote }) => quote)).toEqual([
      `Move ${inFlorence} to day 6`,
      `Stay in Rome: ${run.plan.stays[0].name}`,
    ]);
  });
});

describe("after a review, a plan says only what is true", () => {
  const BOOKED = "4 days in Rome from Paris from 5 May 2031, flights and hotel are booked";
  const nights = (place, count) => ({ edits: [{ kind: "nights", place, nights: count }] });
  const outcomes = ({ plan }, kind) => plan.requirements.filter((one) => one.kind === kind);
  const lengthenings = (place) => [
    { action: "amend", ...nights(place, 5) },
    { action: "revise", ...nights(place, 5) },
    { action: "amend", feedback: "make it 6 days" },
    { action: "revise", feedback: "make it 6 days" },
  ];

  test.each(lengthenings("Lisbon"))("of dates that it has left by %j", async (decision) => {
    const run = await park(client, { query: "Lisbon from London, 5 to 8 May 2031" });
    const after = await decide(run, decision);
    expect(after.plan.days.at(-1).date).toBe("2031-05-10");
    const range = after.plan.requirements.filter(({ quote }) => quote.includes("5 to 8 May"));
    expect(range).toMatchObject([{ status: "set_aside" }]);
    expect(outcomes(after, "dates")).toMatchObject([
      { quote: expect.stringMatching(/^from .*5 May 2031$/), status: "met" },
    ]);
  });

  test.each(lengthenings("Rome"))("of bookings that it has left by %j", async (decision) => {
    const after = await decide(await park(client, { query: BOOKED }), decision);
    expect(after.status).toBe("awaiting_approval");
    const [flights, stays] = outcomes(after, "booked");
    expect([flights.status, stays.status]).toEqual(["unmet", "unmet"]);
    expect(flights.detail).toMatch(/has to be changed.*home from Rome on .*10 May.*8 May/);
    expect(stays.detail).toMatch(/has to be changed.*5 nights in Rome.*3 nights in Rome/);
  });

  test("of a booking in a preview, each time that it moves, until it is back", async () => {
    let run = await park(client, { query: BOOKED });
    expect((await client.preview(run.approval.id, [NO_COLOSSEUM])).outcome).toBe("delivered");
    for (const count of [5, 4]) {
      const { edits } = nights("Rome", count);
      const { outcome, notice, preview_hash } = await client.preview(run.approval.id, edits);
      expect([outcome, notice]).toEqual(["comes_back", expect.stringContaining("be changed")]);
      run = await decide(run, { action: "amend", edits, preview_hash });
      expect(run.approval.notice).toBe(notice);
    }
    expect(renderHtml(run.plan)).toContain("The booking has to be changed");
    const back = await decide(run, { action: "amend", ...nights("Rome", 3) });
    expect(back.status).toBe("completed");
    expect(outcomes(back, "booked").map(({ status }) => status)).toEqual(["met", "met"]);
  });

  test.each([
    ["4 days in Rome from Paris, flights and hotel are booked", "start on 5 May 2031"],
    ["4 days in Rome from Paris from 5 May 2031, no need for a hotel", "make it 6 days"],
  ])("of %j, where %j moves no booking", async (query, feedback) => {
    const after = await decide(await park(client, { query }), { action: "revise", feedback });
    expect(after.plan.changes).not.toEqual([]);
    expect(new Set(outcomes(after, "booked").map(({ status }) => status))).toEqual(
      new Set(["met"]),
    );
  });

  test.each([{}, { feedback: "we like museums" }])(
    "of the lowest total, with a stay picked by hand and %j",
    async (words) => {
      const query = "4 days in Paris from London for a family of 4 from 5 May 2031, 2000 EUR";
      const run = await park(client, { query });
      const edits = [{ kind: "stay", place: "Paris", name: "Saint-Germain-des-Prés" }];
      const { plan } = await decide(run, { action: "amend", edits, ...words });
      expect(plan.budget.total).toBeGreaterThan(2000);
      expect(plan.budget.lowest_total).toBeLessThan(2000);
      if (!words.feedback) expect(plan.budget.lowest_total).toBe(run.plan.budget.lowest_total);
      expect(plan.summary).not.toContain("lowest realistic");
    },
  );

  test("to the traveller, of nights that were changed and brought back", async () => {
    let run = await park(client, { query: ITALY });
    run = await decide(run, { action: "revise", edits: [LONGER] });
    run = await decide(run, { action: "revise", feedback: "make it 4 days" });
    run = await decide(run, { action: "amend", ...nights("Florence", 2) });
    expect(run.plan.stays.at(-1)).toMatchObject({ place: "Florence", nights: 2 });
    expect(renderHtml(run.plan)).not.toMatch(/Not met|By hand|The total goes/);
  });

  test("and tells the traveller none of an approver's words", async () => {
    const feedback = "Make it a long weekend. Is Ana's probation over yet?";
    const { plan } = await decide(await park(client, { query: PARIS }), {
      action: "revise",
      feedback,
    });
    expect(plan.changes.join()).toContain("probation");
    expect(plan.assumptions.join()).toContain("long weekend");
    expect(renderHtml(plan)).not.toMatch(/probation|long weekend/);
  });
});

describe("a dearer alternative is no way round", () => {
  test("the tolerance", async () => {
    const run = await park(client, { query: ITALY, approval: { amend_tolerance: 0.01 } });
    const after = await decide(run, { action: "amend", edits: [PALACE] });
    expect(after.approval.notice).toContain("only a rise of 1% is delivered unseen");
  });

  test("the budget, and nothing else is made cheaper to pay for it", async () => {
    const { plan } = await park(client, { query: ITALY });
    const run = await park(client, { query: `${ITALY}, under ${plan.budget.total + 10} EUR` });
    const after = await decide(run, { action: "amend", edits: [PALACE] });
    expect(after.approval.failed_checks).toContain("within_budget");
    expect(after.plan.days).toEqual(run.plan.days);
    expect(after.plan.summary).not.toContain("lowest realistic");
  });

  test("the policy's stages, or its caps", async () => {
    const admin = await fleet.clientFor({ tenant: "staged" });
    const stages = ["manager", "finance"].map((name) => ({ name, approvers: [name] }));
    const body = { currency: "EUR", stages, room_per_night: { default: 400, Lisbon: 200 } };
    await admin.call("setPolicy", { body });
    const run = await park(admin, { query: ITALY });
    expect(await admin.preview(run.approval.id, [NO_COLOSSEUM])).toMatchObject({
      outcome: "next_stage",
      next_stage: "finance",
    });
    const atFinance = await decide(run, { action: "approve" }, admin);
    const dearer = await decide(atFinance, { action: "amend", edits: [PALACE] }, admin);
    expect(dearer.approval).toMatchObject({ status: "pending", stage: "manager" });

    const { approval, plan } = await park(admin, { query: "3 days in Lisbon from London" });
    const { name } = plan.stays[0].alternatives.find(({ detail }) => detail === "luxury");
    const over = await admin.preview(approval.id, [{ kind: "stay", place: "Lisbon", name }]);
    expect(over).toMatchObject({ outcome: "comes_back", failed_checks: ["within_policy"] });
    expect(over.plan.policy.nearest.total).toEqual(plan.policy.total);
  });
});

test("with no final agent a preview fails plainly, and a decision waits for one", async () => {
  const run = await park(client, { query: ITALY });
  await fleet.service("final-agent").stop();
  const refusal = await refusalOf(client.preview(run.approval.id, [PALACE]));
  expect(refusal).toMatchObject({ status: 503, code: "preview_unavailable" });
  expect(refusal.message).toContain("No final agent is running");
  await client.decide(run.approval.id, { action: "amend", edits: [PALACE] });
  await fleet.start();
  expect((await client.wait(run.id)).plan.stays[0].name).toBe(PALACE.name);
});
