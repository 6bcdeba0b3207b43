import { remembering } from "./remembering.ts";

/** A name without case, accents or punctuation: "Sensō-ji" and "senso ji" give the same key. */
export function nameKey(name: string): string {
  return name
    .normalize("NFKD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim()
    .replace(/^the /, "");
}

const NAMES_IN_A_LONG_TRIP = 2000;
/** Names that give the same key are the same. */
export const unspacedKey = remembering(
  (name) => nameKey(name).replaceAll(" ", ""),
  NAMES_IN_A_LONG_TRIP,
);

export function sameName(a: string, b: string): boolean {
  return unspacedKey(a) === unspacedKey(b);
}

/** Whether the name stands in the text as whole words. */
export function mentions(text: string, name: string): boolean {
  const key = nameKey(name);
  return key !== "" && ` ${nameKey(text)} `.includes(` ${key} `);
}

/** The entry with that name, or the first whose name holds it: "Louvre" for "Louvre Museum". */
export function findNamed<Entry extends { name: string }>(
  entries: readonly Entry[],
  name: string,
): Entry | undefined {
  return (
    entries.find((entry) => sameName(entry.name, name)) ??
    entries.find((entry) => mentions(entry.name, name))
  );
}
