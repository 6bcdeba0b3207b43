import type { ToolOutput } from "@tripmate/contracts";
import { z } from "zod";
import type { Destination } from "./destinations.ts";
import { keyOf, KINDS_OF_SIGHT, significantWords } from "./names.ts";
import { readRecords, text } from "./records.ts";

type FoundSight = ToolOutput<"find_sights">["results"][number]["sights"][number];

const listed = z.array(z.array(text)).transform((lines) => lines.flat());
const SightNames = z.object({
  kind: listed,
  plain: listed,
  general: listed,
  also: z.array(z.tuple([text, text], text)),
});

/** Indexes the built-in sights under every name that means one of them and nothing else. */
export function indexSights(destinations: Destination[]): (name: string) => FoundSight[] {
  const [lists] = readRecords("sight-names.txt", SightNames);
  if (!lists) throw new Error("sight-names.txt has no record.");
  const kinds = new Set([...KINDS_OF_SIGHT, ...lists.kind]);
  const plain = new Set(lists.plain);
  const otherNames = new Map(lists.also.map(([name, ...others]) => [name, others]));
  const neverASight = new Set(
    [...lists.general, ...destinations.map(({ name }) => name)].map(keyOf),
  );
  // A destination's alias may be a sight's whole name, as Machu Picchu is, but never its short one.
  const townWords = new Set(
    destinations.flatMap(({ name, aliases }) => [name, ...aliases]).flatMap(significantWords),
  );

  /** "Uffizi" for "Uffizi Gallery", but neither "British" nor "Tokyo". */
  function shortNames(name: string): string[] {
    const halves = name.split(" and ");
    const parts = halves.length === 2 ? [name, ...halves] : [name];
    return parts.flatMap((part) => {
      const rest = significantWords(part).filter((word) => !kinds.has(word));
      const isDistinctive = rest.some((word) => !plain.has(word) && !townWords.has(word));
      return isDistinctive ? [part, rest.join(" ")] : [];
    });
  }

  const byWholeName = new Map<string, FoundSight[]>();
  const byShortName = new Map<string, FoundSight[]>();
  function add(index: Map<string, FoundSight[]>, names: string[], sight: FoundSight): void {
    for (const key of new Set(names.map(keyOf))) {
      if (!neverASight.has(key)) index.set(key, [...(index.get(key) ?? []), sight]);
    }
  }

  for (const { name: town, country, at, sightNames } of destinations) {
    for (const name of sightNames) {
      const sight = { name, town, country, ...at };
      const withTown = [`${town} ${name}`, `${name} ${town}`, `${name} in ${town}`];
      add(byWholeName, [name, ...withTown, ...(otherNames.get(name) ?? [])], sight);
      if (!neverASight.has(keyOf(name))) add(byShortName, shortNames(name), sight);
    }
  }

  const lookUp = (key: string) => byWholeName.get(key) ?? byShortName.get(key);
  return (name) => {
    const withoutKind = significantWords(name).filter((word) => !KINDS_OF_SIGHT.has(word));
    return lookUp(keyOf(name)) ?? lookUp(withoutKind.join("")) ?? [];
  };
}
