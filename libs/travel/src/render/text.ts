const CONTROLS = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** One line, without the control characters that a terminal or a calendar would obey. */
export function oneLine(text: string): string {
  return text.replace(CONTROLS, " ").replace(/\s+/g, " ").trim();
}

/** The address in normal form if it is http or https, which alone may become links. */
export function webLink(url: string | null | undefined): string | null {
  if (!url || !URL.canParse(url)) return null;
  const { protocol, href } = new URL(url);
  return protocol === "https:" || protocol === "http:" ? href : null;
}

/** The parts that there are. */
export function joined(parts: (string | null | undefined)[], separator = " · "): string {
  return parts.filter(Boolean).join(separator);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

const LIST = new Intl.ListFormat("en-GB");

/** "Tokyo, Kyoto and Osaka" */
export function listed(names: readonly string[]): string {
  return LIST.format(names);
}

/** "9 hours ahead of", for a clock that differs by `hours`. */
export function clockDifference(hours: number): string {
  if (hours === 0) return "level with";
  return `${counted(Math.abs(hours), "hour")} ${hours > 0 ? "ahead of" : "behind"}`;
}
