import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { CHECKOUT, INSTALL_MS, installAndPlan, run } from "./install.fixture.ts";

test("installed from a git URL, it builds and plans a trip", { timeout: INSTALL_MS }, async () => {
  const repository = newFolder();
  const listed = await run(CHECKOUT, ["git", "ls-files", "-zco", "--exclude-standard"]);
  const files = listed.split("\0").filter((name) => name && existsSync(join(CHECKOUT, name)));
  for (const file of files) cpSync(join(CHECKOUT, file), join(repository, file));
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"];
  await run(repository, [...git, "init"]);
  await run(repository, [...git, "add", "."]);
  await run(repository, [...git, "commit", "--quiet", "--no-gpg-sign", "--message", "The tree"]);

  await installAndPlan(`git+${pathToFileURL(repository).href}`);
});
