import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { CHECKOUT, INSTALL_MS, installAndPlan, run } from "./install.fixture.ts";

test("installed from the tarball, it plans a trip", { timeout: INSTALL_MS }, async () => {
  const folder = newFolder();
  // Without scripts: other tests are running from dist/, which a build would replace.
  await run(CHECKOUT, ["npm", "pack", "--ignore-scripts", "--pack-destination", folder]);
  await installAndPlan(join(folder, readdirSync(folder)[0]));
});
