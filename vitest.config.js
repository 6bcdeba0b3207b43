import { defineConfig } from "vitest/config";

const project = (name, include, exclude = []) => ({
  extends: true,
  test: { name, include: [include], exclude: ["**/node_modules/**", ...exclude] },
});

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    globalSetup: "tests/global-setup.ts",
    projects: [
      project("core", "**/*.test.ts", ["**/*.{full,slow,live}.test.ts"]),
      project("full", "**/*.full.test.ts"),
      project("slow", "**/*.slow.test.ts"),
      {
        extends: true,
        test: {
          ...project("live", "**/*.live.test.ts").test,
          globalSetup: ["tests/live/global-setup.ts"],
          testTimeout: 1_200_000,
        },
      },
    ],
  },
});
