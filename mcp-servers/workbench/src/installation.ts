// What `tripmate workbench setup` leaves for the server to find.
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";

export const ASSETS = fileURLToPath(new URL("../assets/workbench", import.meta.url));
export const REQUIREMENTS = join(ASSETS, "requirements.txt");

export const Installation = z.object({
  bwrap: z.string(),
  python: z.string(),
  /** Holds the standard library, and libpython if there is one. */
  libraries: z.string(),
  packages: z.string(),
  fontCache: z.string(),
});
export type Installation = z.infer<typeof Installation>;

const Manifest = Installation.extend({ requirements: z.string() });

const manifestIn = (folder: string): string => join(folder, "installation.json");

/** Undefined unless a set-up has finished there, with the packages that this version pins. */
export function readInstallation(folder: string): Installation | undefined {
  try {
    const text = readFileSync(manifestIn(folder), "utf8");
    const { requirements, ...installation } = Manifest.parse(JSON.parse(text));
    return requirements === readFileSync(REQUIREMENTS, "utf8") ? installation : undefined;
  } catch {
    return undefined;
  }
}

export async function saveInstallation(folder: string, installation: Installation): Promise<void> {
  const manifest = { ...installation, requirements: readFileSync(REQUIREMENTS, "utf8") };
  await writeFile(manifestIn(folder), JSON.stringify(manifest, null, 2));
}
