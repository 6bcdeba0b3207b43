/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN: Record<string, string> = { ı: "i", ø: "o", ł: "l", đ: "d", œ: "oe", ß: "ss" };

/** Lower-case words without accents or punctuation. */
export function wordsOf(name: string): string[] {
  const plain = name.normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  const folded = plain.toLowerCase().replace(/\P{ASCII}/gu, (letter) => PLAIN[letter] ?? letter);
  return folded.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Equal for "São Paulo" and "sao paulo", or "St. Lucia" and "Saint Lucia". */
export function keyOf(name: string): string {
  // "LA" is all filler, and still a name.
  return significantWords(name).join("") || wordsOf(name).join("");
}

const FILLERS = new Set("the and of de du des del di da do la le el d".split(" "));

/** Words that people add to a sight's name or leave off without meaning another sight. */
export const KINDS_OF_SIGHT = new Set(
  (
    "museum musee museo museu gallery temple shrine taisha cathedral cathedrale basilica " +
    "basilique church palace national park garden gardens monument stupa pura ruins"
  ).split(" "),
);

export function significantWords(name: string): string[] {
  return wordsOf(name)
    .filter((word) => !FILLERS.has(word))
    .map((word) => (word === "st" ? "saint" : word));
}

/** True for "Louvre" and "Musée du Louvre", but not for "Central Park" and "Central Park Zoo". */
export function isSameSight(first: string, second: string): boolean {
  const [a, b] = [significantWords(first), significantWords(second)];
  return isFullerName(a, b) || isFullerName(b, a);
}

function isFullerName(fuller: string[], shorter: string[]): boolean {
  if (shorter.length === 0) return false;
  const rest = fuller.filter((word) => shorter.includes(word) || !KINDS_OF_SIGHT.has(word));
  const sameLetters = rest.join("") === shorter.join("");
  const sameWordsInAnyOrder = rest.toSorted().join() === shorter.toSorted().join();
  return sameLetters || sameWordsInAnyOrder;
}
