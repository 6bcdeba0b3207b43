import { MAX_ANSWER_LENGTH } from "@tripmate/contracts";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { stepsNamed } from "../approvals.fixture.ts";
import { newFolder } from "../folder.fixture.ts";
import { startCli, startFleet } from "../harness/index.ts";
import { ask, coastOf, PORTLAND } from "../questions.fixture.ts";

const fleet = await startFleet();
afterAll(() => fleet.close());
const { client } = fleet;

const MAINE = "Portland, Maine";
const runIn = (output) => client.getRun(/run_\w+/.exec(output)[0]);

function planAtTerminal(...options) {
  const env = { TRIPMATE_URL: fleet.url, TRIPMATE_API_KEY: fleet.key };
  const cli = startCli(["plan", PORTLAND, ...options], { cwd: newFolder(), env, terminal: true });
  onTestFinished(() => cli.child.kill());
  return { ...cli, type: (line) => cli.child.stdin.write(`${line}\n`) };
}

test("at a terminal, plan asks, and takes free text or an option's number", async () => {
  const { waitFor, type, result } = planAtTerminal();
  await waitFor(/Your answer/);
  type("not sure");
  const [, number] = await waitFor(/not sure[^]*(\d) {2}Portland, Maine[^]*Your answer/);
  type(number);
  await waitFor(/Your choice/);
  type("approve");

  const { code, stdout } = await result;
  const run = await runIn(stdout);
  expect([code, run.status, coastOf(run)]).toEqual([0, "completed", "east"]);
  expect(stdout.match(/✓ supervisor/g)).toHaveLength(3);
});

test("an answer given elsewhere during the question stands", async () => {
  const { waitFor, type, output } = planAtTerminal();
  await waitFor(/Your answer/);
  const { id } = await runIn(output.stdout);
  await client.answer(id, MAINE);
  type("Portland, Oregon");
  await waitFor(/has no open question[^]*Your choice/);
  expect(coastOf(await client.getRun(id))).toBe("east");
});

test("plan asks nothing with --approve, with --json or in a pipe", async () => {
  const json = planAtTerminal("--json");
  const outputs = [
    (await planAtTerminal("--approve").result).stdout,
    (await json.waitFor(/Your (choice|answer)/)).input,
    (await fleet.cli(["plan", PORTLAND], { input: "1\n" })).stderr,
  ];
  for (const run of await Promise.all(outputs.map(runIn))) {
    expect([run.plan.days.length, stepsNamed(run, "human_input")]).toEqual([5, []]);
  }
});

test("a resumed run that nobody can answer is kept, and a piped answer is taken", async () => {
  const { id, question } = await ask(client);
  const left = await fleet.cli(["plan", "--resume", id, "--approve"]);
  expect(left).toEqual({ code: 5, stdout: "", stderr: expect.stringContaining(question.text) });

  const input = `\n${"a".repeat(MAX_ANSWER_LENGTH + 1)}\n${MAINE}\r\napprove\n`;
  const { code, stderr } = await fleet.cli(["plan", "--resume", id], { input });
  expect(stderr).toContain("over the limit");
  expect([code, coastOf(await client.getRun(id))]).toEqual([0, "east"]);
});

test("runs show prints the question, and runs answer takes an option's number", async () => {
  const { id } = await ask(client);
  const { stdout } = await fleet.cli(["runs", "show", id]);
  const [, number] = /(\d) {2}Portland, Maine/.exec(stdout);

  expect((await fleet.cli(["runs", "answer", id, number])).code).toBe(0);
  expect(coastOf(await client.wait(id))).toBe("east");
  const late = await fleet.cli(["runs", "answer", id, "Portland,", "Oregon"]);
  expect(late).toMatchObject({ code: 1, stderr: expect.stringContaining("no open question") });
});
