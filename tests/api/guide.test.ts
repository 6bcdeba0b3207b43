import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { runGuide } from "../harness/index.ts";
import { useApi } from "./api.fixture.ts";

const { fleet } = await useApi();

test("the examples of the integrator's guide work", async () => {
  const guide = await readFile(new URL("../../docs/integrating.md", import.meta.url), "utf8");
  const key = await fleet.createKey({ tenant: "reader" });
  const outputs = await runGuide(guide, { TRIPMATE_URL: fleet.url, TRIPMATE_API_KEY: key });
  expect(outputs.length).toBeGreaterThan(10);
});
