// Installs the dependencies if they are missing or out of date, then builds.
// Its output goes to stderr, so that stdout is left to the command that follows.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  console.error("Installing dependencies…");
  run("npm ci --include=dev --ignore-scripts --no-audit --loglevel=error");
}
run("npm run -s build");
