// Bundles the workspaces into dist/, the only thing the root package ships.
// Code lands in dist/js and every workspace's assets/ in dist/assets, so a file directly
// under src/ finds "../assets/…" both in the checkout and in the bundle.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const foldersIn = (parent) => readdirSync(parent).map((name) => `${parent}/${name}`);

const entryPoints = Object.entries({
  tripmate: "services/cli/src/main.ts",
  client: "libs/client/src/index.ts",
  ...Object.fromEntries(
    readdirSync("mcp-servers").map((name) => [`mcp-${name}`, `mcp-servers/${name}/src/main.ts`]),
  ),
}).filter(([, file]) => existsSync(file));

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: Object.fromEntries(entryPoints),
  outdir: "dist/js",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies),
  logLevel: "warning",
});

for (const workspace of ["libs", "mcp-servers", "services"].flatMap(foldersIn)) {
  const assets = `${workspace}/assets`;
  if (existsSync(assets)) cpSync(assets, "dist/assets", { recursive: true });
}
