import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createKeyStore } from "@tripmate/http/keys";
import type { Store } from "@tripmate/platform";
import { writePrivateFile } from "./data-dir.ts";

const KEY_FILE = "local-key";

/** This user's key to a fleet of their own. It is kept, so a saved curl works after a restart. */
export async function localKey(store: Store, dataDir: string): Promise<string> {
  const keys = createKeyStore(store);
  const saved = (await readFile(join(dataDir, KEY_FILE), "utf8").catch(() => "")).trim();
  if (await keys.find(saved)) return saved;

  const { key } = await keys.create({ tenant: "local", role: "operator", name: "command line" });
  await writePrivateFile(dataDir, KEY_FILE, key);
  return key;
}
