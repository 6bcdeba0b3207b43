// Reads the build's two kinds of input: files in npm packages, and our own lists in data/.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { z } from "zod";
import { nameKey } from "../src/name-key.ts";

/** Found by folder, since these packages do not export their data files or licences. */
export function readPackageFile(file: string): string {
  const folders = createRequire(import.meta.url).resolve.paths(file) ?? [];
  const path = folders.map((folder) => join(folder, file)).find(existsSync);
  if (!path) throw new Error(`${file} is not installed: run npm install.`);
  return readFileSync(path, "utf8");
}

export function readPackageJson<Data>(file: string, schema: z.ZodType<Data>): Data {
  return schema.parse(JSON.parse(readPackageFile(file)));
}

export function readOwnFile(file: string): string {
  return readFileSync(new URL(`../data/${file}`, import.meta.url), "utf8");
}

/** One row a line, with cells between bars. Lines that start with # are comments. */
export function readOwnList<Row>(file: string, row: z.ZodType<Row>): Row[] {
  return readOwnFile(file)
    .split("\n")
    .filter((line) => line.trim() !== "" && !line.startsWith("#"))
    .map((line) => row.parse(line.split("|").map((cell) => cell.trim())));
}

export const readEnglishWords = (): string[] => readPackageFile("word-list/words.txt").split("\n");

export type IsPlainEnglish = (name: string) => boolean;

/** Tells names such as "Room" (Rome) and "Central", which turn up in requests as mere words. */
export function loadEnglish(): IsPlainEnglish {
  const words = new Set(readEnglishWords());
  return (name) =>
    nameKey(name)
      .split(" ")
      .every((word) => word.length === 1 || words.has(word));
}
