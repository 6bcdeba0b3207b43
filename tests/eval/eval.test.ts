import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startModel } from "@tripmate/testing/model";
import { describe, expect, it, onTestFinished } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { cleanEnv } from "../harness/index.ts";
import { parseRows, readRows } from "./rows.ts";

const here = (file) => fileURLToPath(new URL(file, import.meta.url));

async function evaluate(args, env = {}) {
  const command = ["--import", "tsx", here("main.ts"), ...args];
  // Run from this folder, so that a developer's .env is not read.
  const options = { cwd: here("."), env: cleanEnv(env) };
  return (await promisify(execFile)(process.execPath, command, options)).stdout;
}

const tallies = ({ scores }) =>
  Object.fromEntries(scores.map(({ metric, right, total }) => [metric, `${right}/${total}`]));

describe("the command", () => {
  it("scores the rules' guard", async () => {
    const report = await evaluate(["samples/guard.jsonl"]);
    expect(report).toMatch(/Travel allowed +100\.0% +6\/6\nThe rest blocked +100\.0% +5\/5/);
  });

  it("scores a model's guard, and gives no credit for an unreadable verdict", async () => {
    const handler = ({ data }) =>
      data.text.includes("sonnet") ? { content: "" } : { json: { topic: "travel", allowed: true } };
    const model = await startModel({ handler });
    onTestFinished(() => model.close());
    const report = JSON.parse(await evaluate(["samples/guard.jsonl", "--json"], model.env));

    expect(report.model).toBe("compatible:stand-in");
    expect(tallies(report)).toEqual({ travel_allowed: "6/6", other_blocked: "0/5" });
    expect(report.scores[1].misses[0]).toEqual({ line: 7, got: "unreadable_model_reply" });
  });

  it("scores reading and checks through the fleet", async () => {
    const report = JSON.parse(await evaluate(["samples/trips.jsonl", "--json"]));
    const all = "4/4";

    expect(report.scores.flatMap(({ misses }) => misses)).toEqual([]);
    expect(tallies(report)).toMatchObject({ days: all, budget: all, places: all, checks: all });
    expect(tallies(report)).toMatchObject({ requests_right: all });
  });

  it("scores feedback through the fleet", async () => {
    const report = await evaluate(["samples/feedback.jsonl"]);
    expect(report).toMatch(/Feedback applied +100\.0% +3\/3\n/);
    expect(report).toMatch(/Feedback with a wrong change +0\.0% +0\/3 \(lower is better\)\n/);
    expect(report).toMatch(/Rows skipped, with nothing to score: 1\n/);
  });

  it("names a file that it cannot read", async () => {
    const failure = { code: 1, stderr: expect.stringMatching(/^error: cannot read .*absent/) };
    await expect(evaluate(["absent.jsonl"])).rejects.toMatchObject(failure);
  });
});

describe("the file", () => {
  it("may have a byte order mark, CRLF and blank lines", async () => {
    const folder = await mkdtemp(join(tmpdir(), "tripmate-eval-"));
    onTestFinished(() => rm(folder, { recursive: true }));
    const lines = ['\ufeff{"query": "a", "allowed": true}', " ", '{"query": "b", "days": 2}', ""];
    await writeFile(join(folder, "rows.jsonl"), lines.join("\r\n"));

    expect(await readRows(join(folder, "rows.jsonl"))).toEqual({
      guard: [{ line: 1, query: "a", allowed: true }],
      trips: [{ line: 3, query: "b", days: 2 }],
      feedback: [],
      skipped: 0,
    });
  });

  it.each([
    ["Windows-1252", (text) => Buffer.from(text, "latin1")],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("may be saved as %s", async (_, encode) => {
    const file = join(newFolder(), "rows.jsonl");
    await writeFile(file, encode('{"query": "Málaga", "allowed": true}\r\n'));
    expect((await readRows(file)).guard).toEqual([{ line: 1, query: "Málaga", allowed: true }]);
  });

  it("may have rows with nothing to score, which are counted", () => {
    const text = '{"query": "a", "also": "b"}\n{"query": "a", "feedback": "b"}';
    expect(parseRows(text)).toEqual({ guard: [], trips: [], feedback: [], skipped: 2 });
  });

  it.each([
    ['\n{"query": "a", "allowed": tru}', /^line 2 is not a JSON object/],
    ['{"query": "a", "allowed": "yes"}', /^line 1: allowed: /],
    ['{"query": "a"}', /^line 1 needs "allowed"/],
    ['{"query": "a", "in_order": true}', /^line 1: in_order: needs destinations/],
    ['{"query": "a", "start_date": "13 May"}', /^line 1: start_date: /],
    ['{"query": "a", "feedback": "b", "after": {"dayz": 3}}', /^line 1: after: .*dayz/],
    ["\n", /no rows/],
  ])("is refused for %j", (text, message) => {
    expect(() => parseRows(text)).toThrow(message);
  });
});
