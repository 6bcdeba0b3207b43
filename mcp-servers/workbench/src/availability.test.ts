import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { trySandbox } from "./availability.ts";
import { saveInstallation } from "./installation.ts";
import { setUpWorkbench } from "./setup.ts";
import { SERVER } from "./workbench.fixture.ts";

function emptyFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tripmate-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return { folder, env: { TRIPMATE_WORKBENCH_DIR: folder, TRIPMATE_OFFLINE: "1" } };
}

async function installedWithBwrap(script) {
  const { folder, env } = emptyFolder();
  const bwrap = join(folder, "bwrap");
  if (script) writeFileSync(bwrap, `#!/bin/sh\n${script}`, { mode: 0o755 });
  await saveInstallation(folder, {
    bwrap,
    python: "p",
    libraries: "l",
    packages: "s",
    fontCache: "f",
  });
  return env;
}

describe.runIf(process.platform === "linux")("where no sandbox can start", () => {
  test("no tool is listed, and the log says why and what to do", async () => {
    const env = await installedWithBwrap("echo 'bwrap: No permissions' >&2; exit 1");
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: SERVER,
      env,
      stderr: "pipe",
    });
    const log = text(transport.stderr);
    const client = new Client({ name: "test", version: "0" });
    await client.connect(transport);
    expect((await client.listTools()).tools).toEqual([]);
    await client.close();
    expect(await log).toMatch(/"warn".*not offered.*bwrap: No permissions.*user namespaces/);
  });

  test("before any set-up, the reason has the command", async () => {
    expect((await trySandbox(emptyFolder().env)).off).toContain("Run `tripmate workbench setup`");
  });

  test("a bwrap that has since been removed is named", async () => {
    expect((await trySandbox(await installedWithBwrap())).off).toMatch(/bwrap ENOENT.*setup/);
  });

  test("set-up with no way to install says what to run", async () => {
    const { folder, env } = emptyFolder();
    await expect(setUpWorkbench({ ...env, PATH: folder }, console.error)).rejects.toThrow(
      /needs uv and bubblewrap\. Run `.*install uv` and `.*install bubblewrap`/,
    );
  });
});
