import { distanceKm } from "@tripmate/travel/geo";
import { ALIAS_MARK } from "../src/assets.ts";
import { nameKey } from "../src/name-key.ts";
import { groupBy, isProminent, WELL_KNOWN_WEIGHT, type Entry } from "./entry.ts";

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

/** The text of spellings.tsv: the names that a misspelling may stand for, likeliest first. */
export function indexSpellings(entries: Entry[], idOf: (entry: Entry) => number): string {
  // GeoNames' own aliases are left out: among so many, almost any text is close to one.
  const namings = entries
    .filter(isProminent)
    .flatMap(namingsOf)
    .filter(({ key }) => !NEVER_A_TOWN.has(key))
    .filter(({ isAlias, weight }) => !isAlias || weight >= WELL_KNOWN_WEIGHT)
    .sort((a, b) => b.weight - a.weight);
  const kept = [...groupBy(namings, ({ key }) => key).values()].flatMap((namesakes) =>
    namesakes.filter(({ entry }, position) =>
      namesakes.slice(0, position).every((earlier) => !isSamePlace(earlier.entry, entry)),
    ),
  );
  return kept.map(({ key, entry }) => `${key}\t${idOf(entry)}\n`).join("");
}

/** The text of words.txt: each word as a name key, sorted. */
export function indexWords(words: string[]): string {
  const keys = new Set(words.map(nameKey).filter((key) => key !== ""));
  return `${[...keys].sort().join("\n")}\n`;
}
