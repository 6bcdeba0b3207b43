import { readAsset } from "./assets.ts";
import { nameKey } from "./name-key.ts";
import { SortedLines } from "./sorted-lines.ts";

/** The word list has no words of one letter, such as "a" and "I". */
const ONE_LETTER = /^[a-z]$/;

export type IsEnglish = (text: string) => boolean;

/** Tells whether a text is made only of English words. */
export function loadWords(): IsEnglish {
  const words = new SortedLines(readAsset("words.txt"));
  return (text) =>
    nameKey(text)
      .split(" ")
      .every((word) => ONE_LETTER.test(word) || words.find(word) !== undefined);
}
