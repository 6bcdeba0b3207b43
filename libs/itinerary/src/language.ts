const NAMES = new Intl.DisplayNames("en", { type: "language" });

export const isEnglish = (language: string): boolean => /^en\b/i.test(language);

/** "Spanish" for "es-MX", which a small model follows better than a tag. */
export function languageName(tag: string): string {
  const primary = /^[a-z]{2,3}\b/i.exec(tag)?.[0] ?? "en";
  return NAMES.of(primary) ?? "English";
}
