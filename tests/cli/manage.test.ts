// The commands that manage a running fleet's runs, approvals and keys.
import { describe, expect, test } from "vitest";
import { DUBAI, keysHolding, useApi } from "../api/api.fixture.ts";

const { fleet } = await useApi();
const { client } = fleet;

const HOSTILE = "\u001b[2J\u009b31m\u202E\nforged";
const UNSAFE = /(?!\n)[\p{Cc}\u202E]|^forged/mu;
const parked = async (more) => client.wait((await client.submit({ query: DUBAI, ...more })).id);

async function cli(line, ...more) {
  const { code, stdout, stderr } = await fleet.cli([...line.split(" "), ...more]);
  expect(code, stderr).toBe(0);
  return line.includes("--json") ? JSON.parse(stdout) : stdout;
}

describe("tripmate runs", () => {
  test("lists and shows runs, with users' text made safe for a terminal", async () => {
    await parked();
    const run = await parked({ query: `3 days in Dubai ${HOSTILE}`, external_id: HOSTILE });
    const listed = await fleet.cli(["runs", "list", "--limit", "1"]);
    expect(listed.stdout).toMatch(RegExp(`^RUN +STATUS.*\n${run.id} +${run.status} .*Dubai.*\n$`));
    expect(listed.stderr).toContain(`--cursor ${run.id}`);
    const json = (await fleet.cli(["runs", "show", run.id, "--json"])).stdout;
    expect(JSON.parse(json)).toEqual(run);
    for (const output of [listed.stdout, json, await cli(`runs show ${run.id}`)]) {
      expect(output).toContain("forged");
      expect(output).not.toMatch(UNSAFE);
    }
  });

  test("exports, watches, cancels and deletes a run", async () => {
    // The rules ask the atlas about every name, so its cached answers must not repeat this one.
    const { id, plan } = await parked({ query: "3 days in Dubai and Zyxmarker from Mumbai" });
    expect(await cli(`runs plan ${id} --json`)).toEqual(plan);
    const calendar = await cli(`runs export ${id} --format ics --start-date 2027-03-01`);
    expect(calendar).toMatch(/^BEGIN:VCALENDAR\r\n.*20270301/s);

    const watching = fleet.cli(["runs", "watch", id]);
    expect(await cli(`runs cancel ${id} --json`)).toMatchObject({ status: "cancelled" });
    expect(await watching).toMatchObject({
      code: 4,
      stdout: expect.stringMatching(/run\.queued\n.*step\.started +supervisor.*run\.cancelled\n$/s),
    });
    expect(await fleet.cli(["runs", "retry", id])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("only a failed run"),
    });
    await cli(`runs delete ${id}`);
    await expect(client.getRun(id)).rejects.toMatchObject({ status: 404 });
    expect(await keysHolding(fleet, "Zyxmarker")).toEqual([]);
  });
});

test("tripmate approvals finds a draft, revises it, shows the trail and approves", async () => {
  const { id, approval } = await parked({ external_id: "cli" });
  expect(await cli("approvals list --external-id cli")).toContain(approval.id);
  await cli(`approvals revise ${approval.id} --feedback`, "Make it 4 days", "--actor", HOSTILE);

  const second = (await client.wait(id)).approval.id;
  const shown = await cli(`approvals show ${second}`);
  expect(shown).toMatch(
    /Day 4.*pending.*revise +“forged” \(name typed with an API key\) +Make it 4 days/s,
  );
  expect(shown).not.toMatch(UNSAFE);
  expect(shown).not.toContain("token=");
  expect(await cli(`approvals approve ${second} --json`)).toMatchObject({ status: "approved" });
  expect(await fleet.cli(["approvals", "reject", second])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("was approved by “tests” (API key's name)"),
  });
});

test.each([
  ["Redis", {}],
  ["the API", { REDIS_URL: "" }],
])("tripmate keys creates, lists and revokes through %s", async (name, env) => {
  const keys = (...args) => fleet.cli(["keys", ...args, "--tenant", "acme", "--json"], { env });
  const created = await keys("create", "--role", "approver", "--name", name);
  const { key, ...record } = JSON.parse(created.stdout);
  expect(JSON.parse((await keys("list")).stdout).data).toContainEqual(record);
  expect((await keys("revoke", record.id)).code).toBe(0);
  const headers = { authorization: `Bearer ${key}` };
  expect((await fetch(`${fleet.url}/v1/me`, { headers })).status).toBe(401);
});

test.each([
  ["runs list --status done", "--status"],
  ["runs show run_1", "no such run"],
  ["approvals amend apr_1", "--feedback: is required"],
  ["keys revoke tm_secret --tenant acme", "the key's id"],
])("tripmate %s is a usage error", async (line, message) => {
  expect(await fleet.cli(line.split(" "))).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("tripmate policy sets a file as people save it, shows it for editing, and removes it", async () => {
  const env = { TRIPMATE_API_KEY: await fleet.createKey({ tenant: "desk" }) };
  const policy = (line, input) => fleet.cli(["policy", ...line.split(" ")], { env, input });
  const written = '\uFEFF// Ours\r\n{"currency": "eur", "room_per_night": {"Zürich": 240,},}';
  expect((await policy("set -", written)).stderr).toMatch(/is the city Z.*CH.*version 1/s);
  const { stdout } = await policy("show");
  expect(JSON.parse(stdout)).toEqual({
    version: 1,
    currency: "EUR",
    room_per_night: { Zürich: 240 },
  });
  expect(JSON.parse((await policy("set - --json", stdout)).stdout).version).toBe(2);
  expect(await policy("set -", '{"meals_per_day": {"CH": 1,\n"CH": 2}}')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Line 2 of the policy file repeats "CH"'),
  });
  expect((await policy("remove")).code).toBe(0);
  expect(await policy("show")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no travel policy"),
  });
});
