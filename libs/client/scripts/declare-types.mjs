// Writes the declarations of `tripmate/client` and `tripmate/agent` into assets/, which the bundle ships.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

/** The workspaces are not installed with the package, so they are imported by path. */
const withPaths = (text) =>
  text
    .replaceAll('"@tripmate/contracts"', '"../../contracts/src/index.ts"')
    .replaceAll(/"@tripmate\/contracts\/([^"]+)"/g, '"../../contracts/src/$1.ts"');

rmSync("assets", { recursive: true, force: true });
execSync("tsc -p tsconfig.declarations.json", { stdio: "inherit" });

const written = readdirSync("assets", { recursive: true }).map((name) => `assets/${name}`);
for (const file of written.filter((name) => name.endsWith(".d.ts"))) {
  writeFileSync(file, withPaths(readFileSync(file, "utf8")));
}
