import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

const SHIPPED_FILE = /(?<!\.test|\.fixture)\.ts$/;

export const inRepository = (path: string) => join(CHECKOUT, path);

export const readText = (path: string) => readFileSync(inRepository(path), "utf8");

export const readYaml = (path: string): unknown => parse(readText(path));

function pathsIn(folder: string, recursive = false): string[] {
  const names = readdirSync(inRepository(folder), { recursive, encoding: "utf8" });
  return names.map((name) => `${folder}/${name}`);
}

/** The text of every TypeScript file that ships. */
export function readProductSource(): string {
  return ["libs", "services", "mcp-servers"]
    .flatMap((group) => pathsIn(group))
    .map((workspace) => `${workspace}/src`)
    .filter((folder) => folder !== "libs/testing/src" && existsSync(inRepository(folder)))
    .flatMap((folder) => pathsIn(folder, true))
    .filter((file) => SHIPPED_FILE.test(file))
    .map(readText)
    .join("\n");
}
