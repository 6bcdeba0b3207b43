import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

const NOT_IN_NPM_TEST = "**/*.{full,slow,live}.test.ts";

/**
 * These files share their processes, since importing the code would take longer than testing it.
 * So do all `full` files. They may not mock a module, read their own process's metrics, or leave a
 * global changed.
 */
const SHARED = [
  "tests/**/*.test.ts",
  "libs/{agent,contracts,documents,itinerary,reading,travel,understanding,workflow}/**/*.test.ts",
  "mcp-servers/*/src/**/*.test.ts",
  "services/{*-agent,approval,assistant,console,notifier,supervisor}/**/*.test.ts",
];

const project = (name, { exclude = [], ...options }) => ({
  extends: true,
  test: { name, exclude: ["**/node_modules/**", ...exclude], ...options },
});

const isPackaging = ({ moduleId }) => /\/(install|containers)\.full\.test\.ts$/.test(moduleId);

/** The packaging tests take longest, so a late start would leave them running alone at the end. */
class PackagingFirst extends BaseSequencer {
  async sort(files) {
    const sorted = await super.sort(files);
    return sorted.toSorted((a, b) => isPackaging(b) - isPackaging(a));
  }
}

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // One more than CI's two cores, since tests of a fleet spend much of their time waiting.
    maxWorkers: 3,
    sequence: { sequencer: PackagingFirst },
    globalSetup: "tests/global-setup.ts",
    projects: [
      project("core", { include: ["**/*.test.ts"], exclude: [NOT_IN_NPM_TEST, ...SHARED] }),
      project("shared", { include: SHARED, exclude: [NOT_IN_NPM_TEST], isolate: false }),
      project("cluster", {
        include: ["libs/engine/**/*.test.ts"],
        exclude: ["**/transitions.test.ts"],
        env: { TRIPMATE_TEST_REDIS: "cluster" },
      }),
      project("full", { include: ["**/*.full.test.ts"], isolate: false }),
      project("slow", { include: ["**/*.slow.test.ts"] }),
      project("live", {
        include: ["**/*.live.test.ts"],
        globalSetup: ["tests/live/global-setup.ts"],
        testTimeout: 1_200_000,
      }),
    ],
  },
});
