import type { PlaceMatch } from "@tripmate/contracts";
import { anyOf, BLANK, pattern, textBefore } from "@tripmate/travel/parse/text";
import { isProminent, type PlaceIndex } from "./atlas.ts";
import type { Candidate } from "./place-candidates.ts";
import type { Cue } from "./place-cues.ts";
import { isEveryday, runAt, type Word } from "./tokens.ts";
import { AREA_WORDS, FUNCTION_WORDS, TOWN_WORDS } from "./words.ts";

/** A text with the phrases that start at each word, and the atlas's matches for them. */
export interface Scan {
  text: string;
  words: readonly Word[];
  candidates: Candidate[][];
  atlas: PlaceIndex;
}

export interface Context {
  cue: Cue;
  /** Whether the name continues a list, whose cue it then shares. */
  listed: boolean;
}

const SMALL_TOWN = 100_000;
const LONGEST_LOWER_CASE_NAME = 3;

const LEADS_TO_A_TASTE = pattern`\b(?:interested in|into|for|of|about|at|and) $`;
const GOING = anyOf(
  String.raw`trips?, travel\w*, go, fly\w*, flights?, holiday, vacation, from [^,.]{1,40}`,
);
const LEADS_TO_A_PLACE = pattern`(?:\b${GOING} to|\bfrom|${BLANK} in|\bvisit) $`;
/** The end of "hiking", "slowly" or "beaches". */
const PASTIME_ENDING = /(?:ing|ly|[^aiou]s)$/;

/** Whether the phrase is complete before word `index`, rather than describing it: "nice hotels". */
function endsBefore({ words }: Scan, index: number): boolean {
  const next = words[index];
  if (!next?.joined || AREA_WORDS.has(next.lower)) return true;
  const isObject = ["the", "a", "it", "my", "our", "up"].includes(next.lower);
  return (
    (FUNCTION_WORDS.has(next.lower) && !isObject) ||
    /^(?:starting|leaving|tomorrow|early|late|mid)$/.test(next.lower)
  );
}

function namesTheTrip({ words }: Scan, next: number): boolean {
  return /^(?:trip|holiday|vacation|itinerary|tour)$/.test(words[next]?.lower ?? "");
}

function startsAPlace(scan: Scan, index: number): boolean {
  return (scan.candidates[index] ?? []).some(({ text }) => scan.atlas.get(text)?.length);
}

export function startsProminentPlace(scan: Scan, index: number): boolean {
  return (scan.candidates[index] ?? []).some(({ text }) => scan.atlas.get(text)?.some(isProminent));
}

/** "Amsterdam, New York" is two great cities rather than a small town in a state. */
function isTwoCities({ atlas }: Scan, candidate: Candidate, qualified: PlaceMatch): boolean {
  const parts = candidate.text.split(/, ?/).map((part) => atlas.get(part)?.[0]);
  const bothGreat =
    parts.length > 1 && parts.every((part) => part?.kind === "city" && isProminent(part));
  return bothGreat && (qualified.population ?? 0) < SMALL_TOWN;
}

/** "Windsor Castle" starts with a town's name, and is not that town. */
function nameGoesOn(scan: Scan, after: number): boolean {
  const next = scan.words[after];
  if (!next?.joined || AREA_WORDS.has(next.lower)) return false;
  const isNamePart = (word: Word) => word.capital && !FUNCTION_WORDS.has(word.lower);
  return runAt(scan.words, after - 1, isNamePart).length > 1 && !startsProminentPlace(scan, after);
}

/** Whether a phrase that the atlas knows, starting at word `index`, is meant as that place. */
export function isPlausible(
  scan: Scan,
  index: number,
  candidate: Candidate,
  { cue, listed }: Context,
): boolean {
  const [best] = scan.atlas.get(candidate.text) ?? [];
  const [first] = candidate.words;
  if (!best || !first) return false;
  if (isTwoCities(scan, candidate, best)) return false;
  const after = index + candidate.words.length;
  const complete = endsBefore(scan, after);
  const named = candidate.words.some((word) => word.capital && !word.startsSentence);
  const cued = cue !== "none" && complete;
  const single = candidate.words.length === 1;

  if (single && TOWN_WORDS.has(first.lower)) {
    const isTaste = !listed && LEADS_TO_A_TASTE.test(textBefore(scan.text, first));
    // "Nice to Paris" is a route, and "Nice to meet you" is not.
    const leadsNowhere = scan.words[after]?.lower === "to" && !startsAPlace(scan, after + 1);
    const opens = first.startsSentence && complete && !leadsNowhere;
    return named || (cued && !isTaste) || (opens && isProminent(best));
  }
  const isShort = single && first.lower.length <= 2;
  if (isProminent(best)) return !isShort || named || cued || first.lower === "uk";
  if (candidate.words.every(isEveryday)) return named && cue !== "none";

  if (nameGoesOn(scan, after)) return false;
  // "The Prado" and "a Sedan" are no towns.
  const article = /^(?:an?|the|my|our)$/.test(scan.words[index - 1]?.lower ?? "");
  if (article && best.kind === "city" && !namesTheTrip(scan, after)) return false;

  const ownName = best.matched === "name";
  if (cue === "none") return ownName && (named || (first.startsSentence && complete) || !single);
  return named || (cued && (ownName || cue !== "in"));
}

/** A name that the atlas lacks, where the wording leaves little doubt that it is a place. */
export function unknownNameAt(scan: Scan, index: number, { cue, listed }: Context): Word[] {
  const first = scan.words[index];
  if (!first || AREA_WORDS.has(first.lower)) return [];
  const isNamePart = (word: Word) =>
    word.capital === first.capital &&
    (word.capital && word !== first ? !FUNCTION_WORDS.has(word.lower) : !isEveryday(word));
  const run = runAt(scan.words, index, isNamePart);
  const holdsAKnownPlace = run.some(
    (word, offset) => offset > 0 && isNamePart(word) && startsProminentPlace(scan, index + offset),
  );
  if (run.length === 0 || holdsAKnownPlace) return [];

  const after = index + run.length;
  if (first.capital) {
    if (cue === "none") return namesTheTrip(scan, after) && !first.startsSentence ? run : [];
    return !listed || endsBefore(scan, after) ? run : [];
  }
  if (cue === "none" || run.length > LONGEST_LOWER_CASE_NAME || !endsBefore(scan, after)) return [];
  if (!listed) return LEADS_TO_A_PLACE.test(textBefore(scan.text, first)) ? run : [];
  const capitalsUnused = !scan.words.some((word) => word.capital && !isEveryday(word));
  const likePastime = PASTIME_ENDING.test(run.at(-1)?.lower ?? "");
  return capitalsUnused && cue !== "in" && !likePastime ? run : [];
}
