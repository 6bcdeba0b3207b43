// What is fixed to a day or an hour: a meeting, a dinner, a flight's time, a day that is to be lighter.
import { anyOf, findAll, pattern, type Span } from "@tripmate/travel/parse/text";
import type { Sheet } from "../sheet.ts";
import { findPart, findTimes, findWhen } from "../when.ts";
import { denialOf } from "./roles.ts";

const EVENT = pattern`\b${anyOf(`meeting, interview, appointment, presentation, pitch, keynote, talk, workshop, conference, wedding, funeral, ceremony,
  graduation, concert, gig, match, game, show, opera, race, marathon, exam, party, dinner, lunch, brunch, restaurant, meal, (?:somewhere|place) (?:\\w+ )?to eat, hearing, audit, demo, session`)}\b(?! (?:of|size|me|us)\b)`;
/** These last for days, so a date alone says when the trip is and not when they are. */
const RUNS_FOR_DAYS = /^(?:conference|workshop|audit)$/i;
const MEAL = /^(?:restaurant|meal)$|to eat$/i;
const ARRIVES = pattern`\b(?:land|arriv|gets? (?:in|to)|getting in|touch)\w*`;
const LEAVES = pattern`\b(?:leav|depart|home|back|return|out\b|takes? off)\w*`;
const LIGHTER = pattern`\b${anyOf(`too (?:much|many|busy|packed|full|long|tiring|hectic|rushed|heavy|intense|crammed|ambitious)(?: \\w+ing)?, light(?:er|en)?, shorter,
  (?:less|fewer)(?: \\w+)?, eas(?:y|ier|e up), exhausting, tiring, gentler?, slow(?:er)?, relax\\w*, quiet(?:er)?, calmer, overloaded, crammed, a lot, thin (?:it )?out`)}\b`;
const FREE = pattern`\b(?:free|empty|clear|(?<!(?:set|setting|take|head|kick|time) )off|rest(?: day)?|nothing(?: planned)?)\b`;
const MOST_READ = 20;

const shifted = <Found extends Span>(found: Found, by: Span): Found => ({
  ...found,
  start: found.start + by.start,
  end: found.end + by.start,
});

/** The day and the part of it that the unread words within `scope` point to. */
export function dayWithin(sheet: Sheet, scope: Span, today: string) {
  const text = sheet.rest(scope);
  const [when, part] = [findWhen(text, today), findPart(text)];
  const spans = [when, part].flatMap((found) => (found ? [shifted(found, scope)] : []));
  return { when: when?.when ?? null, part: part?.part ?? null, spans };
}

function readEvents(sheet: Sheet, today: string, editing: boolean): void {
  for (const noun of findAll(sheet.rest(), EVENT).slice(0, MOST_READ)) {
    if (!sheet.isFree(noun) || denialOf(sheet, noun)) continue;
    const scope = sheet.around(noun, sheet.clauseOf(noun));
    const [time] = findTimes(sheet.rest(scope)).map((found) => shifted(found, scope));
    if (time) sheet.take(time);
    const isWhen = (span: Span) =>
      !/\b(?:from|start\w*|leav\w*|arriv\w*|until|back|return\w*)(?: on)?(?: the)? $/i.test(
        sheet.before(span),
      );
    const { when, part, spans } = dayWithin(sheet, scope, today);
    const isDated =
      when !== null &&
      spans[0] !== undefined &&
      isWhen(spans[0]) &&
      !/^(?:early|mid|late|next week)/i.test(sheet.slice(spans[0]));
    const isAdded =
      editing && part !== null && /\b(?:add|book|include)\b/i.test(sheet.before(noun));
    if (!time && !isAdded && (!isDated || RUNS_FOR_DAYS.test(noun.text))) continue;
    const name = MEAL.test(noun.text)
      ? part === "afternoon"
        ? "lunch"
        : "dinner"
      : noun.text.toLowerCase();
    const claim = {
      kind: "event",
      name,
      when: isDated ? when : null,
      time: time?.time ?? null,
      part: part ?? (name === "dinner" ? "evening" : null),
      stop: null,
    } as const;
    sheet.state(claim, noun, ...(time ? [time] : []), ...(isDated || !when ? spans : []));
  }
}

/** A time is a flight's if the nearest verb before it is one of arriving or of going home. */
function readFlightTimes(sheet: Sheet): void {
  let hasArrived = false;
  for (const { time, ...span } of findTimes(sheet.rest()).slice(0, MOST_READ)) {
    const before = sheet.before(span, sheet.clauseOf(span).sentence);
    const [arrives = -1, leaves = -1] = [ARRIVES, LEAVES].map(
      (verb) => findAll(before, verb).at(-1)?.start,
    );
    // "Leaving at 8:00" may as well be the journey out.
    const goesHome = hasArrived || /\b(?:home|back|return)/i.test(before);
    if (arrives > leaves && !/\b(?:home|back)\b/i.test(before.slice(arrives))) {
      sheet.state({ kind: "arrival", time }, span);
    } else if (leaves > arrives && goesHome) sheet.state({ kind: "departure", time }, span);
    else sheet.state({ kind: "other", reason: "It is not clear what happens at this time." }, span);
    hasArrived ||= arrives > leaves;
  }
}

function readLightDays(sheet: Sheet, today: string, editing: boolean): void {
  const sentences = new Set(sheet.clauses.map(({ sentence }) => sentence));
  const phrases = [...sentences].flatMap((sentence) => {
    const text = sheet.rest(sentence);
    const [light] = findAll(text, LIGHTER);
    const [free] = findAll(text, FREE);
    return (light ?? free)
      ? [{ sentence, cue: shifted(light ?? free ?? sentence, sentence), wholly: !light }]
      : [];
  });
  for (const { sentence, cue, wholly } of phrases.slice(0, MOST_READ)) {
    const scope = sheet.around(cue, wholly ? sheet.clauseOf(cue) : sentence);
    const { when, spans } = dayWithin(sheet, scope, today);
    // A date beside "relaxed" is more likely the trip's own.
    if (
      !when ||
      ("date" in when && !editing) ||
      /\b(?:from|start\w*|leav\w*)(?: on)? $/i.test(sheet.before(spans[0] ?? cue))
    ) {
      continue;
    }
    const echoes = findAll(sheet.rest(scope), LIGHTER).map((echo) => shifted(echo, scope));
    sheet.state({ kind: "lighten", when, wholly }, cue, ...spans, ...echoes);
  }
}

export function readDays(sheet: Sheet, today: string, editing: boolean): void {
  readEvents(sheet, today, editing);
  readFlightTimes(sheet);
  if (editing || /\bday \d|(?:first|last) day/i.test(sheet.text)) {
    readLightDays(sheet, today, editing);
  }
}
