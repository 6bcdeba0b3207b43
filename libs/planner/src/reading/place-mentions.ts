import type { PlaceMatch } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { textBefore, type Span } from "@tripmate/travel/parse/text";
import { lookUpPlaces } from "./atlas.ts";
import { candidatesAt } from "./place-candidates.ts";
import { cueBefore, linksAList } from "./place-cues.ts";
import {
  isPlausible,
  startsProminentPlace,
  unknownNameAt,
  type Context,
  type Scan,
} from "./place-evidence.ts";
import { isEveryday, spanOf, wordsOf, type Word } from "./tokens.ts";
import { worldAreaNamed } from "./world-areas.ts";

/** A name that stands for a place. With no matches, it is one that the atlas lacks. */
export interface PlaceMention extends Span, Context {
  text: string;
  matches: readonly PlaceMatch[];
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
