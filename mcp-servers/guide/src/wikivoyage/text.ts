const LONGEST_URL = 300;
const TAG = /<[^<>]{0,200}>/g;
const LEFTOVER_MARKUP = /[<>[\]{}]|'{2,}|\p{Cf}/gu;

/** One line without markup, of at most `limit` characters, cut at a sentence or a word. */
export function plainText(parsed: string, limit: number): string {
  const text = parsed
    .replace(TAG, " ")
    .replace(LEFTOVER_MARKUP, "")
    .replace(/[|\s\p{Cc}]+/gu, " ")
    .trim();
  if (text.length <= limit) return text;
  const start = text.slice(0, limit);
  const sentenceEnd = start.lastIndexOf(". ");
  if (sentenceEnd > limit / 3) return start.slice(0, sentenceEnd + 1);
  return `${start.slice(0, Math.max(start.lastIndexOf(" "), 0))}…`;
}

/** Anyone can edit a listing, so only an ordinary web address passes. */
export function webLink(text: string): string | null {
  const [address = ""] = text.trim().split(/\s/, 1);
  if (!URL.canParse(address)) return null;
  const { protocol, username, password, href } = new URL(address);
  const ordinary = /^https?:$/.test(protocol) && username === "" && password === "";
  return ordinary && href.length <= LONGEST_URL ? href : null;
}
