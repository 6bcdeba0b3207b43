// The words by which an agent from outside is asked for.
import { findAll, overlaps, pattern, tidy, type Span } from "@tripmate/travel/parse/text";
import type { Sheet } from "../sheet.ts";
import { section, type Setting } from "../statement.ts";
import { NEGATIONS, setOf } from "./words.ts";

const DECLINING = setOf("avoid skip drop remove forget");
/** A negation reaches no further than these: "no red-eyes and lounge access" asks for a lounge. */
const JOINING = setOf("and but plus");
const NOT_NEEDED = pattern`^\s*(?:\w+ )?(?:(?:is|are) )?(?:not|isn't|aren't) (?:needed|wanted|required|necessary)`;

const escaped = (keyword: string) => keyword.replaceAll(/[.*+?^${}()|[\]\\/]/g, "\\$&");
const phraseFor = (keyword: string) =>
  pattern`(?<![\p{L}\d])${escaped(tidy(keyword))}(?:e?s)?(?![\p{L}\d])`;

/** The keyword, and the words next to it that nothing else has read: "lounge access". */
function phraseAround(sheet: Sheet, keyword: Span): Span {
  const { words } = sheet.clauseOf(keyword);
  const belongs = (at: number) => {
    const word = words[at];
    return word && sheet.isFree(word) && !JOINING.has(word.lower) && word.lower !== "or";
  };
  let first = words.findIndex((word) => overlaps(word, keyword));
  let last = words.findLastIndex((word) => overlaps(word, keyword));
  if (first < 0) return keyword;
  while (belongs(first - 1)) first -= 1;
  while (belongs(last + 1)) last += 1;
  return { start: words[first]?.start ?? keyword.start, end: words[last]?.end ?? keyword.end };
}

function isDeclined(sheet: Sheet, keyword: Span): boolean {
  const before = sheet.clauseOf(keyword).words.filter(({ end }) => end <= keyword.start);
  const inReach = before.slice(before.findLastIndex(({ lower }) => JOINING.has(lower)) + 1);
  return (
    inReach.some(({ lower }) => NEGATIONS.has(lower) || DECLINING.has(lower)) ||
    NOT_NEEDED.test(sheet.after(keyword))
  );
}

/** Runs last, so that it takes no word from another reading. `asides` ask nothing of this trip. */
export function readKeywords(sheet: Sheet, setting: Setting, asides: readonly Span[]): void {
  const { agents = [], draft } = setting;
  for (const { name, keywords = [] } of agents) {
    const mentions = keywords
      .flatMap((keyword) => findAll(sheet.text, phraseFor(keyword)))
      .filter((span) => !asides.some((aside) => overlaps(aside, span)));
    const [asking, ...again] = mentions.filter((span) => !isDeclined(sheet, span));
    if (asking) sheet.state(section(name), phraseAround(sheet, asking));
    for (const span of again) sheet.take(phraseAround(sheet, span));

    // Feedback cannot take a section out of a draft, so there such words stay unread.
    if (asking || draft) continue;
    for (const span of mentions.filter((declined) => sheet.isFree(declined))) {
      const reason = "It declines a section, which the plan has only when it is asked for.";
      sheet.state({ kind: "context", reason }, phraseAround(sheet, span));
    }
  }
}
