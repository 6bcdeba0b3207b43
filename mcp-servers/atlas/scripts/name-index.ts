import { distanceKm } from "@tripmate/travel/geo";
import { ALIAS_MARK } from "../src/assets.ts";
import { nameKey } from "../src/name-key.ts";
import { groupBy, type Entry } from "./entry.ts";

/** Namesakes this close are one place that two sources list, or an island and its town. */
const SAME_PLACE_KM = 25;
/** Small towns bear these names, but whoever types one means the continent or the word. */
const NEVER_A_TOWN = new Set(["", "africa", "asia", "europa", "europe", "oceania", "trip"]);

interface Naming {
  key: string;
  entry: Entry;
  weight: number;
  isAlias: boolean;
}

function namingsOf(entry: Entry): Naming[] {
  const key = nameKey(entry.name);
  const aliases = entry.aliases
    .map(({ name, weight }) => ({ key: nameKey(name), entry, weight, isAlias: true }))
    .filter((alias) => alias.key !== key);
  return [{ key, entry, weight: entry.weight, isAlias: false }, ...aliases];
}

function isSamePlace(a: Entry, b: Entry): boolean {
  if (a === b) return true;
  if (a.country !== b.country || a.kind === "country" || b.kind === "country") return false;
  const isListedTwice = a.kind === "region" && b.kind === "region";
  return isListedTwice || distanceKm(a, b) < SAME_PLACE_KM;
}

/** The text of names.tsv. */
export function indexNames(entries: Entry[], idOf: (entry: Entry) => number): string {
  const namings = entries.flatMap(namingsOf).filter(({ key }) => !NEVER_A_TOWN.has(key));
  return [...groupBy(namings, ({ key }) => key)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, namesakes]) => {
      const kept: Naming[] = [];
      for (const naming of namesakes.sort((a, b) => b.weight - a.weight)) {
        if (!kept.some(({ entry }) => isSamePlace(entry, naming.entry))) kept.push(naming);
      }
      const ids = kept.map(({ entry, isAlias }) => `${idOf(entry)}${isAlias ? ALIAS_MARK : ""}`);
      return `${key}\t${ids.join("\t")}\n`;
    })
    .join("");
}
