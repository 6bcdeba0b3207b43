import { describe, expect, test } from "vitest";
import { eventsOf, park as parkWith, postTo } from "../approvals.fixture.ts";
import { inspect, press, see, useConsole } from "./console.fixture.ts";

const { fleet, open, park, signIn } = await useConsole();

const APPROVE = { action: "approve" };
const buttons = (page) =>
  page.getByRole("region", { name: "Your decision" }).getByRole("button").allInnerTexts();
const read = (client, id) => client.call("getApproval", { params: { id } });

describe("a decision says how its name is known", () => {
  test("a name typed on a shared link cannot pass for a verified one, wherever it is shown", async () => {
    const { id, approval } = await park({ external_id: "typed" });
    const actor = "Ana ✓ (verified)";
    await postTo(approval.resume_url, { ...APPROVE, actor });
    const words = "“Ana (verified)” (name typed on a shared link)";

    const attribution = { actor, via: "link", name_source: "typed_on_link", identity: null };
    expect((await fleet.client.wait(id)).decision).toMatchObject(attribution);
    const events = await eventsOf(fleet.client, id);
    expect(events.find(({ type }) => type === "approval.decided").data).toMatchObject(attribution);
    expect((await postTo(approval.resume_url, { action: "reject" })).body.detail).toContain(words);
    expect((await fleet.cli(["runs", "show", id])).stdout).toContain(words);
    const query = { status: "approved", external_id: "typed", format: "csv" };
    const csv = await fleet.client.fetch("listApprovals", { query });
    expect(await csv.text()).toContain(`${actor},typed_on_link`);

    const shown = "by Ana (verified) name typed on a shared link";
    const linked = await open(approval.review_url);
    await see(linked, shown);
    expect(await linked.locator(".name-source.verified").count()).toBe(0);
    await inspect(linked, "typed-name");
    const page = await signIn();
    for (const address of [`runs/${id}`, "approvals?status=approved"]) {
      await page.getByRole("navigation", { name: "Sections" }).waitFor();
      await page.goto(`${fleet.url}/#/${address}`);
      await see(page, shown);
    }
  });

  test("a key's own name, a name typed with a key and a personal link differ", async () => {
    const key = await fleet.clientFor({ role: "approver", name: "Ana" });
    const [own, typed, personal] = await Promise.all([
      park(),
      park(),
      park({ approval: { approvers: "Ana" } }),
    ]);
    const [link] = (await read(fleet.client, personal.approval.id)).personal_links;
    const decided = [
      await key.decide(own.approval.id, APPROVE),
      await key.decide(typed.approval.id, { ...APPROVE, actor: "Ben" }),
      (await postTo(link.resume_url, APPROVE)).body,
    ];
    expect(decided.map(({ audit }) => audit.at(-1).name_source)).toEqual([
      "key_name",
      "typed_with_key",
      "personal_link",
    ]);
  });
});

describe("somebody who may not decide", () => {
  test("is told who may, and is offered no button", async () => {
    const { id, approval } = await park({ approval: { approvers: ["Ben", "Cy"] } });
    const holder = { role: "approver", name: "Ana" };
    const ana = await fleet.clientFor(holder);
    const { actions, refusal } = (await read(ana, approval.id)).permission;
    expect(actions).toEqual([]);
    await expect(ana.decide(approval.id, APPROVE)).rejects.toMatchObject({
      code: refusal.code,
      message: refusal.detail,
    });

    const page = await signIn(await fleet.createKey(holder));
    await page.getByRole("navigation", { name: "Sections" }).waitFor();
    for (const address of [`runs/${id}`, `approvals/${approval.id}`]) {
      await page.goto(`${fleet.url}/#/${address}`);
      await see(page, "You are not named on this draft. It is for Ben or Cy to decide.");
      expect(await buttons(page)).toEqual([]);
    }
    await inspect(page, "not-named");
  });

  test("may still revise or reject their own request", async () => {
    const key = await fleet.createKey({ tenant: "own", name: "Ana" });
    const admin = await fleet.clientFor({ tenant: "own" });
    await admin.call("setPolicy", { body: { currency: "EUR" } });
    const { approval } = await parkWith(admin, { requester: { id: "e1", name: "Ana" } });
    const page = await signIn(key);
    await page.getByRole("navigation", { name: "Sections" }).waitFor();
    await page.goto(`${fleet.url}/#/approvals/${approval.id}`);
    await see(page, "You asked for this trip, so somebody else must approve it.");
    expect((await buttons(page)).sort()).toEqual(["Reject", "Revise"]);
    await inspect(page, "own-request");
  });
});

test("a cancelled run says who cancelled it, and when", async () => {
  const { id } = await park();
  const page = await signIn(await fleet.createKey({ role: "submitter", name: "Sam" }));
  await page.getByRole("navigation", { name: "Sections" }).waitFor();
  await page.goto(`${fleet.url}/#/runs/${id}`);
  await press(page, "Cancel run");
  await page.getByRole("dialog").getByRole("button", { name: "Cancel run" }).click();
  await see(page, /Cancelled by Sam API key's name · \d/);
  await inspect(page, "cancelled");

  // Cancelling again changes nothing.
  const { cancellation, approval } = await fleet.client.cancel(id);
  expect(cancellation).toMatchObject({ actor: "Sam", name_source: "key_name" });
  expect(approval.audit.at(-1)).toMatchObject({ type: "cancelled", ...cancellation });
  expect((await eventsOf(fleet.client, id)).at(-1).data).toMatchObject({ cancellation });
});
