import damerauLevenshtein from "damerau-levenshtein";
import { readAsset } from "./assets.ts";

const FEWEST_LETTERS = 5;
const FEWEST_LETTERS_FOR_TWO_SLIPS = 8;

interface Spelling {
  key: string;
  id: number;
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

function readSpellings(): Spelling[] {
  const lines = readAsset("spellings.tsv").toString().trimEnd().split("\n");
  return lines.map((line) => {
    const [key = "", id] = line.split("\t");
    return { key, id: Number(id), letters: letterBits(key) };
  });
}

/** Finds the prominent places whose names a key misspells: the closest, then the likeliest. */
export function createSpeller(): (key: string) => NearSpelling[] {
  let spellings: Spelling[] | undefined;

  return (key) => {
    const letterCount = key.replace(/\P{L}/gu, "").length;
    if (letterCount < FEWEST_LETTERS) return [];
    const allowed = letterCount >= FEWEST_LETTERS_FOR_TWO_SLIPS ? 2 : 1;
    const letters = letterBits(key);

    // A slip brings in at most one letter and takes out at most one, which rules out nearly every
    // name far more cheaply than the distance does.
    const couldBeNear = (other: Spelling): boolean => {
      const longerBy = other.key.length - key.length;
      return (
        Math.abs(longerBy) <= allowed &&
        hasAtMostBits(letters & ~other.letters, allowed - Math.max(0, longerBy)) &&
        hasAtMostBits(other.letters & ~letters, allowed - Math.max(0, -longerBy))
      );
    };

    spellings ??= readSpellings();
    return spellings
      .filter(couldBeNear)
      .map((other) => ({ id: other.id, slips: damerauLevenshtein(key, other.key).steps }))
      .filter(({ slips }) => slips > 0 && slips <= allowed)
      .sort((a, b) => a.slips - b.slips);
  };
}
