import damerauLevenshtein from "damerau-levenshtein";
import { readAsset } from "./assets.ts";

const FEWEST_LETTERS = 5;
const FEWEST_LETTERS_FOR_TWO_SLIPS = 8;

interface Spelling {
  key: string;
  id: number;
  /** 0 for the likeliest place. */
  rank: number;
  letters: number;
}

export interface NearSpelling {
  id: number;
  /** Letters added, dropped, changed or swapped. */
  slips: number;
}

/** One bit for each letter in a key. Other characters share bits, which only lets more through. */
function letterBits(key: string): number {
  let bits = 0;
  for (let at = 0; at < key.length; at++) bits |= 1 << (key.charCodeAt(at) % 32);
  return bits;
}

function hasAtMostBits(bits: number, most: number): boolean {
  let rest = bits;
  for (let cleared = 0; cleared < most; cleared++) rest &= rest - 1;
  return rest === 0;
}

/** The names by their length, each list with the likeliest first. */
function readSpellings(): Map<number, Spelling[]> {
  const byLength = new Map<number, Spelling[]>();
  const lines = readAsset("spellings.tsv").toString().trimEnd().split("\n");
  for (const [rank, line] of lines.entries()) {
    const [key = "", id] = line.split("\t");
    const sameLength = byLength.get(key.length) ?? [];
    sameLength.push({ key, id: Number(id), rank, letters: letterBits(key) });
    byLength.set(key.length, sameLength);
  }
  return byLength;
}

/**
 * A slip brings in at most one letter and takes out at most one, which rules out nearly every name
 * far more cheaply than the distance does.
 */
function candidatesFor(key: string, slips: number, byLength: Map<number, Spelling[]>): Spelling[] {
  const letters = letterBits(key);
  const candidates: Spelling[] = [];
  for (let longerBy = -slips; longerBy <= slips; longerBy++) {
    const mostLost = slips - Math.max(0, longerBy);
    const mostGained = slips - Math.max(0, -longerBy);
    for (const other of byLength.get(key.length + longerBy) ?? []) {
      if (!hasAtMostBits(letters & ~other.letters, mostLost)) continue;
      if (hasAtMostBits(other.letters & ~letters, mostGained)) candidates.push(other);
    }
  }
  return candidates;
}

/** Tells whether enough of a name's letter pairs are in the key: a slip breaks at most three. */
function sharesPairs(key: string, name: string, slips: number): boolean {
  let broken = 0;
  for (let at = 0; at < name.length - 1; at++) {
    if (!key.includes(name.slice(at, at + 2))) broken++;
  }
  return broken <= 3 * slips;
}

/** Finds the prominent places whose names a key misspells: the closest, then the likeliest. */
export function createSpeller(): (key: string) => NearSpelling[] {
  let byLength: Map<number, Spelling[]> | undefined;

  return (key) => {
    const letterCount = key.replace(/\P{L}/gu, "").length;
    if (letterCount < FEWEST_LETTERS) return [];
    const allowed = letterCount >= FEWEST_LETTERS_FOR_TWO_SLIPS ? 2 : 1;

    byLength ??= readSpellings();
    return candidatesFor(key, allowed, byLength)
      .filter((other) => sharesPairs(key, other.key, allowed))
      .map(({ id, rank, key: name }) => ({ id, rank, slips: damerauLevenshtein(key, name).steps }))
      .filter(({ slips }) => slips > 0 && slips <= allowed)
      .sort((a, b) => a.slips - b.slips || a.rank - b.rank)
      .map(({ id, slips }) => ({ id, slips }));
  };
}
