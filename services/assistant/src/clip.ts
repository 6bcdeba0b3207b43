const HALF_A_CHARACTER = /[\ud800-\udbff]$/;

/** Keeps the first `length` units, and says how much is missing. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length).replace(HALF_A_CHARACTER, "");
  return `${start}\n[${text.length - start.length} more characters cut]`;
}
