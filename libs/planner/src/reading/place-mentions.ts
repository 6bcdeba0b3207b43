import type { PlaceMatch } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { textBefore, type Span } from "@tripmate/travel/parse/text";
import { isProminent, lookUpPlaces, type PlaceIndex } from "./atlas.ts";
import { candidatesAt, type Candidate } from "./place-candidates.ts";
import { cueBefore, linksAList, type Cue } from "./place-cues.ts";
import { isEveryday, runAt, spanOf, wordsOf, type Word } from "./tokens.ts";
import { AREA_WORDS, FUNCTION_WORDS, TOWN_WORDS } from "./words.ts";
import { worldAreaNamed } from "./world-areas.ts";

/** A name that stands for a place. With no matches, it is one that the atlas lacks. */
export interface PlaceMention extends Span {
  text: string;
  matches: readonly PlaceMatch[];
  cue: Cue;
  /** Whether it continues a list, whose cue it then shares. */
  listed: boolean;
}

interface Scan {
  text: string;
  words: readonly Word[];
  candidates: Candidate[][];
  atlas: PlaceIndex;
}

const SMALL_TOWN = 100_000;

type Context = Pick<PlaceMention, "cue" | "listed">;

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

function startsProminentPlace(scan: Scan, index: number): boolean {
  return (scan.candidates[index] ?? []).some(({ text }) => scan.atlas.get(text)?.some(isProminent));
}

/** "Amsterdam, New York" is two great cities rather than a small town in a state. */
function isTwoCities({ atlas }: Scan, candidate: Candidate, qualified: PlaceMatch): boolean {
  const parts = candidate.text.split(/, ?/).map((part) => atlas.get(part)?.[0]);
  const bothGreat =
    parts.length > 1 && parts.every((part) => part?.kind === "city" && isProminent(part));
  return bothGreat && (qualified.population ?? 0) < SMALL_TOWN;
}

function isPlausible(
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
    const isTaste =
      /\b(?:interested in|into|for|of|about|at|and) $/i.test(textBefore(scan.text, first)) &&
      !listed;
    // "Nice to Paris" is a route, and "Nice to meet you" is not.
    const leadsNowhere = scan.words[after]?.lower === "to" && !startsAPlace(scan, after + 1);
    const opens = first.startsSentence && complete && !leadsNowhere;
    return named || (cued && !isTaste) || (opens && isProminent(best));
  }
  const isShort = single && first.lower.length <= 2;
  if (isProminent(best)) return !isShort || named || cued || first.lower === "uk";
  if (candidate.words.every(isEveryday)) return named && cue !== "none";

  const next = scan.words[after];
  const nameGoesOn =
    next?.joined &&
    runAt(scan.words, after - 1, (word) => word.capital && !FUNCTION_WORDS.has(word.lower)).length >
      1;
  if (nameGoesOn && !AREA_WORDS.has(next.lower) && !startsProminentPlace(scan, after)) return false;
  // "The Prado" and "a Sedan" are no towns.
  const article = /^(?:an?|the|my|our)$/.test(scan.words[index - 1]?.lower ?? "");
  if (article && best.kind === "city" && !namesTheTrip(scan, after)) return false;
  const ownName = best.matched === "name";

  if (cue === "none") return ownName && (named || (first.startsSentence && complete) || !single);
  return named || (cued && (ownName || cue !== "in"));
}

/** A name that the atlas lacks, where the wording leaves little doubt that it is a place. */
function unknownNameAt(scan: Scan, index: number, { cue, listed }: Context): Word[] {
  const first = scan.words[index];
  if (!first || AREA_WORDS.has(first.lower)) return [];
  const isNamePart = (word: Word) =>
    word.capital === first.capital &&
    (word.capital && word !== first ? !FUNCTION_WORDS.has(word.lower) : !isEveryday(word));
  const run = runAt(scan.words, index, isNamePart);
  if (
    run.length === 0 ||
    run.some(
      (word, offset) =>
        offset > 0 && isNamePart(word) && startsProminentPlace(scan, index + offset),
    )
  )
    return [];

  const after = index + run.length;
  if (first.capital) {
    if (cue === "none") return namesTheTrip(scan, after) && !first.startsSentence ? run : [];
    return !listed || endsBefore(scan, after) ? run : [];
  }
  const before = textBefore(scan.text, first);
  const travels =
    /(?:\b(?:trips?|travel\w*|go|fly\w*|flights?|holiday|vacation|from [^,.]{1,40}) to|\bfrom|¦ in|\bvisit) $/i;
  const capitalsUnused = !scan.words.some((word) => word.capital && !isEveryday(word));
  const likePastime = /(?:ing|ly|[^aiou]s)$/.test(run.at(-1)?.lower ?? "");
  const cued = listed ? capitalsUnused && cue !== "in" && !likePastime : travels.test(before);
  return cued && cue !== "none" && run.length <= 3 && endsBefore(scan, after) ? run : [];
}

function contextAt(scan: Scan, word: Word, previous: PlaceMention | undefined): Context {
  const gap = previous ? scan.text.slice(previous.end, word.start) : "";
  // Only well-known names make a list with nothing between them: "rome florence venice".
  const parted = gap !== " " || startsProminentPlace(scan, scan.words.indexOf(word));
  const continues =
    previous &&
    parted &&
    previous.cue !== "from" &&
    linksAList(gap.replace(/^ (?:islands?|city)\b/i, ""));
  if (continues) return { cue: previous.cue === "none" ? "in" : previous.cue, listed: true };
  return { cue: cueBefore(textBefore(scan.text, word)), listed: false };
}

function mentionAt(scan: Scan, index: number, context: Context): PlaceMention | undefined {
  const known = scan.candidates[index]?.find(
    (found) => worldAreaNamed(found.text) ?? isPlausible(scan, index, found, context),
  );
  if (known) {
    const { start, end, text } = known;
    // "Central America" is not the town of Central in the United States.
    const matches = worldAreaNamed(text) ? [] : (scan.atlas.get(text) ?? []);
    return { start, end, text, matches, ...context };
  }
  const run = unknownNameAt(scan, index, context);
  if (run.length === 0) return undefined;
  const span = spanOf(run);
  return { ...span, text: scan.text.slice(span.start, span.end), matches: [], ...context };
}

/** The places named in tidied text, in order, found with one look-up of every likely phrase. */
export async function findPlaceMentions(
  text: string,
  tools: Tools<"find_places">,
): Promise<PlaceMention[]> {
  const words = wordsOf(text);
  const candidates = words.map((_, index) => candidatesAt(text, words, index));
  const atlas = await lookUpPlaces(
    tools,
    candidates.flat().map((candidate) => candidate.text),
  );
  const scan = { text, words, candidates, atlas };

  const found: PlaceMention[] = [];
  for (const [index, word] of words.entries()) {
    const previous = found.at(-1);
    const couldStart = !isEveryday(word) || candidates[index]?.length;
    if (!couldStart || (previous && word.start < previous.end)) continue;
    const mention = mentionAt(scan, index, contextAt(scan, word, previous));
    if (mention) found.push(mention);
  }
  return found;
}
