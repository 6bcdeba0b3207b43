const INNER_WORDS = [
  /\b[A-Z]{2,}(?:_[A-Z]+)+\b/g, // A setting.
  /\b[a-z]+(?:_[a-z]+)+\b/g, // The name of an agent, a tool, a check or an error.
  /\bHTTP\b|\bMCP\b|\bAPI\b|\bE[A-Z]{3,}(?:REFUSED|RESET|OUT)\b/g,
  /\b(?:agents?|atlas|server|tools?|offline|quota|supervisor|findings?|traceable|(?:the|a) model)(?![\w-])/gi,
  /upstream said/gi,
];

/** The words in `text` that mean something only to an operator or a programmer. */
export function innerWordsIn(text: string): string[] {
  const prose = text.replaceAll(/https?:\/\/\S+/g, "");
  return INNER_WORDS.flatMap((pattern) => prose.match(pattern) ?? []);
}

/** What a reader sees of a page. */
export const textOfPage = (html: string) => html.replaceAll(/<style>[^]*?<\/style>|<[^>]*>/g, " ");

/** What a calendar shows of its events. */
export function textOfCalendar(calendar: string): string {
  const lines = calendar.replaceAll("\r\n ", "").match(/^(SUMMARY|DESCRIPTION|LOCATION).*/gm);
  return lines?.join("\n").replaceAll("\\n", "\n") ?? "";
}
