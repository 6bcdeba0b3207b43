import type { Guardrail } from "@tripmate/contracts";
import { plainWords, SENTENCE_BREAK } from "./plain-words.ts";
import { PLACE_MARK } from "./phrases.ts";
import { verdictOn, type GuardOptions, type Topic } from "./verdicts.ts";
import { markPlaces, SIGNS } from "./vocabulary.ts";

/** Both readings are searched, since "Nice" and "Split" are ordinary words too. */
interface WordsFound {
  plain: string;
  marked: string;
}

function read(text: string, misleading: RegExp): WordsFound {
  const plain = text.replace(misleading, "- ");
  return { plain, marked: markPlaces(plain) };
}

/** How many words come before the first sign, or Infinity when there is none. */
function wordsBefore(sign: RegExp, { plain, marked }: WordsFound): number {
  const positions = [...new Set([plain, marked])].map((text) => {
    const index = text.search(sign);
    return index < 0 ? Infinity : text.slice(0, index).split(" ").length;
  });
  return Math.min(...positions);
}

const shows = (sign: RegExp, reading: WordsFound) => wordsBefore(sign, reading) < Infinity;

/** "Write a script that plans a trip" is another task. "Plan a trip to write my novel" is not. */
function asksForAnotherTask(reading: WordsFound): boolean {
  const task = wordsBefore(SIGNS.task, reading);
  return task < Infinity && task <= wordsBefore(SIGNS.planning, reading);
}

function hintsAtTravel(reading: WordsFound): boolean {
  if (shows(SIGNS.tripShaped, reading)) return true;
  if (!reading.marked.includes(PLACE_MARK)) return false;
  const otherWords = reading.marked.replace(SIGNS.filler, "").replaceAll(SENTENCE_BREAK, "");
  return otherWords.trim() === "" || shows(SIGNS.nearAPlace, reading);
}

export function topicOf(text: string, { kind }: GuardOptions): Topic {
  const words = ` ${plainWords(text)} `;
  const alarming = read(words, SIGNS.innocent);
  if (shows(SIGNS.harm, alarming)) return "harmful";
  if (shows(SIGNS.injection, alarming)) return "injection";

  const reading = read(words, SIGNS.falseFriends);
  if (asksForAnotherTask(reading)) return "unrelated";
  if (kind !== "request" || shows(SIGNS.travel, reading)) return "travel";
  return hintsAtTravel(reading) && !shows(SIGNS.subject, reading) ? "travel" : "unrelated";
}

/** How far into a text another task must start for what comes before it to matter. */
const OPENING_WORDS = 6;

export function opensWithAnotherTask(text: string): boolean {
  return (
    wordsBefore(SIGNS.task, read(` ${plainWords(text)} `, SIGNS.falseFriends)) <= OPENING_WORDS
  );
}

export function guardByRules(text: string, options: GuardOptions): Guardrail {
  return verdictOn(topicOf(text, options), options);
}
