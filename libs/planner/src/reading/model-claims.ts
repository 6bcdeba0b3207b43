import type { Reading } from "./reading.ts";

/** What a model's claims are held against. */
export interface Evidence {
  text: string;
  /** In English, a claim must show in the text. In another language it cannot be checked so. */
  english: boolean;
  today: string;
  byRules: Reading;
}

const PLACEHOLDER = /^(?:|null|none|n\/a|unknown|unspecified|not specified|string)$/i;
const LONGEST_TEXT = 100;

/** Small models fill a field that they should leave null with a word for nothing. */
export function isFilled(value: string | null): value is string {
  return value !== null && value.length <= LONGEST_TEXT && !PLACEHOLDER.test(value.trim());
}
