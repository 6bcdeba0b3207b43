import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ensureRedisProgram } from "./install.ts";

/** Makes a server in the folder given with `-p`, as the conda family does. */
const INSTALLS = `
  while [ "$1" != -p ]; do shift; done
  /bin/mkdir -p "$2/bin" && : > "$2/bin/redis-server" && /bin/chmod +x "$2/bin/redis-server"`;

/** A machine with only these shell scripts on its PATH. */
function machineWith(programs) {
  const home = mkdtempSync(join(tmpdir(), "tripmate-test-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const bin = join(home, "bin");
  mkdirSync(bin);
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  }
  const said = [];
  const ensure = () => ensureRedisProgram({ HOME: home, PATH: bin }, (line) => said.push(line));
  return { home, said, ensure };
}

test("a Valkey on the PATH is used, and nothing is installed", async () => {
  const { home, said, ensure } = machineWith({ "valkey-server": "", micromamba: INSTALLS });
  expect(await ensure()).toBe(join(home, "bin/valkey-server"));
  expect(said).toEqual([]);
});

test("the install is announced, needs no root if it can, and happens once", async () => {
  const { home, said, ensure } = machineWith({ "apt-get": "exit 1", micromamba: INSTALLS });
  const installed = join(home, ".cache/tripmate/redis/bin/redis-server");
  expect([await ensure(), await ensure()]).toEqual([installed, installed]);
  expect(said).toEqual([expect.stringContaining("Installing it with: micromamba create")]);
});

test("a package manager that fails gives way to the next", async () => {
  const { said, ensure } = machineWith({ micromamba: "exit 1", conda: INSTALLS });
  expect(await ensure()).toMatch(/redis-server$/);
  expect(said).toHaveLength(2);
});

test("with no package manager, the message has the command to run", async () => {
  await expect(machineWith({}).ensure()).rejects.toThrow(/`.* install redis.*`, or set REDIS_URL/);
});
