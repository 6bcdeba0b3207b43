// The kinds of food that people ask for by name.

/** "Indian food" is the cuisine "Indian". */
export function cuisineNamed(text: string): string {
  return text.trim().replace(/ (?:food|cuisine|restaurants?)$/i, "");
}

/** What an `avoid` calls a cuisine. "Chinese" alone would rule out a Chinese garden too. */
export const foodOf = (cuisine: string): string => `${cuisine} food`;
