const MADE_KEY = /\btm_[\w-]{43}(?![\w-])/;
/** A bootstrap key is chosen by its operator, and may hold any punctuation but quotes. */
const WORDS = /[^\s"'`\\\P{ASCII}]+/gu;
const LINK_OR_VARIABLE = /^(.*#key=|\w*KEY=)/;

/** The key in what was pasted: itself, in quotes, a header, a setting or the signed-in link. */
export function keyIn(pasted: string): string {
  const lastWord = pasted.match(WORDS)?.at(-1) ?? "";
  return MADE_KEY.exec(pasted)?.[0] ?? lastWord.replace(LINK_OR_VARIABLE, "");
}
