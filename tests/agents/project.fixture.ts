import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AgentDefinition } from "@tripmate/agent/public";
import { afterAll } from "vitest";
import { CHECKOUT } from "../observability/repository.fixture.ts";

export const EXAMPLE = join(CHECKOUT, "examples/carbon-agent.mjs");

/** A user's project that has this checkout installed. It is deleted after the file's tests. */
export function useProject() {
  const folder = mkdtempSync(join(tmpdir(), "tripmate agents "));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(CHECKOUT, join(folder, "node_modules/tripmate"));
  afterAll(() => rmSync(folder, { recursive: true }));
  let count = 0;

  function write(source: string): string {
    const path = join(folder, `agent-${++count}.mjs`);
    writeFileSync(path, source);
    return path;
  }

  /** `run` goes into the file as its text, so it must be an arrow function. It may use `z`. */
  function agent({ run = () => ({ items: [] }), ...declared }: Partial<AgentDefinition>): string {
    const fields = { description: "Made for a test", when: { keywords: ["xyzzy"] }, ...declared };
    return write(`import { defineAgent, z } from "tripmate/agent";
      export default defineAgent({ ...${JSON.stringify(fields)}, run: ${run.toString()} });`);
  }

  return { folder, write, agent };
}
