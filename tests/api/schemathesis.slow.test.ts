import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { SERVICE_NAMES } from "@tripmate/cli/registry";
import { pathWith } from "@tripmate/testing/conda";
import { expect, onTestFinished, test } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { DUBAI } from "./api.fixture.ts";

const CHECKS = [
  "not_a_server_error",
  "status_code_conformance",
  "content_type_conformance",
  "response_headers_conformance",
  "response_schema_conformance",
];

/** Real ids, so that routes answer with more than 404. Limits are set on a tenant of no account. */
const settingsFor = (run) => `
[[operations]]
include-operation-id = ["getRun", "streamRun", "getPlan", "answerRun", "cancelRun", "retryRun"]
parameters = { "path.id" = "${run.id}" }

[[operations]]
include-operation-id = ["getApproval", "resume", "getDecisionRecord"]
parameters = { "path.id" = "${run.approval.id}" }

[[operations]]
include-operation-id = "streamThread" # On a real thread it never ends.
parameters = { "path.id" = "none" }

[[operations]]
include-operation-id = "setLimits"
parameters = { "query.tenant" = "scratch" }
`;

test(
  "schemathesis finds no 5xx and no departure from the document",
  { timeout: 900_000 },
  async () => {
    const PATH = await pathWith({
      name: "python",
      packages: ["uv", "python=3.13"],
      programs: ["uvx", "python3.13"],
    });
    // Without the notifier, no generated callback URL is ever resolved or called.
    const fleet = await startFleet({
      services: SERVICE_NAMES.filter((name) => name !== "notifier"),
    });
    onTestFinished(() => fleet.close());
    const { id, approval } = await fleet.client.wait(
      (await fleet.client.submit({ query: DUBAI })).id,
    );
    await fleet.client.decide(approval.id, { action: "approve" });

    const cwd = newFolder();
    writeFileSync(join(cwd, "schemathesis.toml"), settingsFor(await fleet.client.wait(id)));
    const args = [
      ...["--python", "3.13", "--from", "schemathesis>=4,<5", "schemathesis", "run"],
      `${fleet.url}/openapi.json`,
      `--header=Authorization: Bearer ${await fleet.createKey({ role: "operator" })}`,
      `--checks=${CHECKS.join()}`,
      ...["--phases=examples,coverage,fuzzing", "--max-examples=50", "--seed=4", "--no-color"],
    ];
    const child = spawn("uvx", args, { cwd, env: { ...process.env, PATH } });
    onTestFinished(() => void child.kill());
    const [report, errors, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);

    expect(code, report + errors).toBe(0);
    const [summary, cases] = /(\d+) generated.*/.exec(report);
    console.info(`schemathesis: ${summary}`);
    expect(Number(cases)).toBeGreaterThan(500);
    expect((await fleet.client.call("listRuns")).data.length).toBeGreaterThan(1);
  },
);
