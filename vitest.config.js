import { defineConfig } from "vitest/config";

const NOT_IN_NPM_TEST = "**/*.{full,slow,live}.test.ts";

/**
 * These files share their processes, since importing the code would take longer than testing it.
 * They may not mock a module, read a process's metrics, or leave a global changed.
 */
const UNIT = [
  "libs/{agent,contracts,documents,itinerary,reading,travel,understanding,workflow}/**/*.test.ts",
  "mcp-servers/*/src/**/*.test.ts",
  "services/{*-agent,approval,assistant,console,notifier,supervisor}/**/*.test.ts",
];

const project = (name, { exclude = [], ...options }) => ({
  extends: true,
  test: { name, exclude: ["**/node_modules/**", ...exclude], ...options },
});

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    globalSetup: "tests/global-setup.ts",
    projects: [
      project("core", { include: ["**/*.test.ts"], exclude: [NOT_IN_NPM_TEST, ...UNIT] }),
      project("unit", { include: UNIT, exclude: [NOT_IN_NPM_TEST], isolate: false }),
      project("cluster", {
        include: ["libs/engine/**/*.test.ts"],
        exclude: ["**/transitions.test.ts"],
        env: { TRIPMATE_TEST_REDIS: "cluster" },
      }),
      project("full", { include: ["**/*.full.test.ts"] }),
      project("slow", { include: ["**/*.slow.test.ts"] }),
      project("live", {
        include: ["**/*.live.test.ts"],
        globalSetup: ["tests/live/global-setup.ts"],
        testTimeout: 1_200_000,
      }),
    ],
  },
});
