import { stripVTControlCharacters } from "node:util";

const CONTROLS_BUT_TAB_AND_NEWLINE = /(?![\t\n])\p{Cc}/gu;
const DIRECTION_OVERRIDES = /[\u202A-\u202E\u2066-\u2069]/g;

/** Text from users, models and tools must not move the cursor, recolour or reorder the screen. */
export function printable(text: string): string {
  return stripVTControlCharacters(text)
    .replace(CONTROLS_BUT_TAB_AND_NEWLINE, "")
    .replace(DIRECTION_OVERRIDES, "");
}

/** Talks to the person on stderr, which leaves stdout to the command's result. */
export function say(message: string): void {
  console.error(printable(message));
}
