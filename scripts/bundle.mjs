// Bundles the workspaces into dist/, the only thing the root package ships.
// Code lands in dist/js and every workspace's assets/ in dist/assets, so a file directly
// under src/ finds "../assets/…" both in the checkout and in the bundle.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { NODE_BUNDLE } from "./bundle-options.mjs";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const foldersIn = (parent) => readdirSync(parent).map((name) => `${parent}/${name}`);

/** The licence of each package that has code in the bundle. */
function licencesOf(...builds) {
  const files = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
  });
}

rmSync("dist", { recursive: true, force: true });
const servers = readdirSync("mcp-servers").map((name) => [
  `mcp-${name}`,
  `mcp-servers/${name}/src/main.ts`,
]);
const fleet = await build({
  ...NODE_BUNDLE,
  entryPoints: { tripmate: "services/cli/src/main.ts", ...Object.fromEntries(servers) },
  outdir: "dist/js",
  metafile: true,
});
// Built apart, so that no service shares a chunk with its parsers.
const documentReader = await build({
  ...NODE_BUNDLE,
  entryPoints: { "document-reader": "libs/documents/src/reading-process.ts" },
  outdir: "dist/js",
  metafile: true,
});
cpSync("node_modules/pdfjs-dist/cmaps", "dist/assets/cmaps", { recursive: true });
writeFileSync(
  "dist/THIRD-PARTY-LICENCES.txt",
  licencesOf(fleet, documentReader).join("\n\n---\n\n"),
);

// These run in other people's programs, the client in browsers too, so they inline no package.
await build({
  entryPoints: { client: "libs/client/src/index.ts", agent: "libs/agent/src/public.ts" },
  outdir: "dist/js",
  bundle: true,
  format: "esm",
  external: Object.keys(dependencies),
});

for (const workspace of ["libs", "mcp-servers", "services"].flatMap(foldersIn)) {
  const assets = `${workspace}/assets`;
  if (existsSync(assets)) cpSync(assets, "dist/assets", { recursive: true });
}
