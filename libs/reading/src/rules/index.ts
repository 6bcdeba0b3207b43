// Reads English by rules. Each step takes the words that it understands, and later steps see the rest.
import type { Place } from "@tripmate/contracts";
import { findAll, overlaps, pattern, type Span } from "@tripmate/travel/parse/text";
import { budgetClaim } from "../figures.ts";
import type { ReadingTools } from "../places/atlas.ts";
import { placesIn } from "../places/claims.ts";
import { locateTogether } from "../places/locate.ts";
import { Sheet, spanOf } from "../sheet.ts";
import type { ReaderResult, Setting } from "../statement.ts";
import { setAsidesApart } from "./asides.ts";
import { readCuisines } from "./cuisines.ts";
import { dayWithin, readDays } from "./days.ts";
import { takeBackGuesses } from "./guesses.ts";
import { readHouseRules } from "./house-rules.ts";
import { readIntent } from "./intent.ts";
import { readKeywords } from "./keywords.ts";
import { NOT_UNDERSTOOD, reportLeftovers, unknownInFeedback, unknownWords } from "./leftovers.ts";
import { findBudget } from "./money.ts";
import { findNames, type Name } from "./names.ts";
import { readParty } from "./party.ts";
import { stateNamed } from "./named.ts";
import { sortNames } from "./places.ts";
import { spellOut } from "./shorthand.ts";
import { setRemarksApart, takeSuperseded } from "./remarks.ts";
import { castNames, type Cast } from "./roles.ts";
import { readRoomTypes } from "./room-types.ts";
import { stateStops } from "./stops.ts";
import { findLengths, readTripDates, stateLengths, type Length } from "./timing.ts";
import { readVocabulary } from "./vocabulary.ts";

const CORRECTS = pattern`\b(?:actually|sorry|i mean|make (?:it|that)|scratch that|on second thoughts?|correction|no wait|rather|but only|now)\b`;
const POINTS_BACK = pattern`\b(?:back|again|there|it|says?|said|recommend\w*|suggest\w*)\b`;
const LEAVES_IT_OUT = pattern`\b(?:(?:leave|take) (?:it|that) out|give (?:it|that) a miss|(?:skip|drop|remove|cut|lose|scrap) (?:it|that(?: one)?))(?=$|[,.!]| please| this time)`;
const SPLIT_AS_A_VERB = pattern`(?<!(?:to|in|from|and) )\bsplit(?= (?:between (?!\d)|our|it|over|across|the (?:time|cost|days|nights|bill)))`;
/** More names than any trip has. The rest are reported as unread. */
const MOST_NAMES = 60;

const isKnown = (name: Name) =>
  name.prominent ||
  name.sights.length > 0 ||
  name.planned !== null ||
  (name.proper && name.words.length > 1);

function likeliest(names: readonly Name[]): Name[] {
  const lesser = names.filter(
    (name) => !isKnown(name) && (!name.isWord || name.proper || name.matches.length > 0),
  );
  return [...names.filter(isKnown), ...lesser]
    .slice(0, MOST_NAMES)
    .sort((a, b) => a.start - b.start);
}

/** Takes the day that is given for a sight, before it can pass for the trip's date. */
function pinSights(sheet: Sheet, names: readonly Name[], { today, draft }: Setting): Name[] {
  return names.map((name) => {
    const isSight =
      name.planned !== null ||
      name.sights.length > 0 ||
      (draft !== null && name.proper && name.matches.length === 0);
    if (!isSight || !sheet.isFree(name) || (name.prominent && name.sights.length === 0)) {
      return name;
    }
    const scope = sheet.around(name, sheet.clauseOf(name));
    const day = dayWithin(
      sheet,
      draft ? scope : { start: name.end, end: Math.min(scope.end, name.end + 25) },
      today,
    );
    const isNight = day.spans.some(
      (span) => overlaps(span, name) || (!day.when && /night/i.test(sheet.slice(span))),
    );
    if (isNight || (!draft && day.when && !("day" in day.when || "edge" in day.when))) return name;
    sheet.take(...day.spans);
    return { ...name, day };
  });
}

/** "We have done the Tower twice, leave it out" points back to the last place that was named. */
function readPointingBack(sheet: Sheet, names: readonly Name[], route: readonly Place[]): void {
  for (const words of findAll(sheet.rest(), LEAVES_IT_OUT)) {
    const last = names.findLast(({ end }) => end <= words.start);
    const stop = route.find(({ name }) => name === last?.matches[0]?.name);
    const name = stop?.name ?? last?.planned;
    if (last && name) sheet.state({ kind: "avoid", name, place: stop ?? null }, words, last);
  }
}

async function readPlaces(
  sheet: Sheet,
  cast: Cast[],
  clues: Cast[],
  lengths: Length[],
  setting: Setting,
  tools: ReadingTools,
) {
  const places = sortNames(sheet, cast, { clues, lengths }, setting);
  const known = placesIn(setting);
  const located = locateTogether(places.stops, known);
  const near = [...known, ...located.flatMap((one) => one?.place ?? [])];
  const stops = places.stops.map((stop, index) => ({ ...stop, located: located[index] ?? null }));
  const left = stateStops(sheet, stops, lengths, setting.draft?.brief.kind === "itinerary");
  await stateNamed(sheet, places, near, setting, tools);
  return left;
}

export async function readByRules(
  written: string,
  setting: Setting,
  tools: ReadingTools,
): Promise<ReaderResult> {
  const sheet = new Sheet(written, spellOut);
  const { today } = setting;
  const editing = setting.draft?.brief.kind === "itinerary";
  const isFirstText = setting.requirements.length === 0 && !setting.draft;

  const asides = setAsidesApart(sheet, today);
  if (editing) setRemarksApart(sheet);
  takeSuperseded(sheet);
  sheet.take(...findAll(sheet.rest(), SPLIT_AS_A_VERB));
  const found = await findNames(sheet, setting, tools);
  const pointsBack = isFirstText && POINTS_BACK.test(sheet.text);
  const clues = likeliest(
    found.filter((name) => pointsBack && asides.some((aside) => overlaps(aside, name))),
  );
  readCuisines(sheet, setting);
  readHouseRules(sheet);
  const budget = findBudget(sheet, editing);
  readDays(sheet, today, editing);
  const names = pinSights(sheet, likeliest(found.filter((name) => sheet.isFree(name))), setting);
  const lengths = findLengths(sheet, today, editing);
  const travellers = readParty(sheet, names, isFirstText);
  if (budget) {
    sheet.state(budgetClaim(budget, travellers ?? setting.draft?.brief.travellers ?? 1), budget);
  }
  readTripDates(sheet, setting, editing);
  readVocabulary(
    sheet,
    setting,
    names.filter((name) => isKnown(name) && name.text !== "nice"),
  );
  readRoomTypes(sheet, names, editing);

  if (editing) readPointingBack(sheet, found, placesIn(setting));
  const cast = castNames(
    sheet,
    names.filter((name) => sheet.isFree(name)),
    lengths,
    editing,
  );
  stateLengths(
    sheet,
    await readPlaces(sheet, cast, castNames(sheet, clues, []), lengths, setting, tools),
    editing,
  );
  if (editing) takeBackGuesses(sheet, names, setting.draft?.brief.stops ?? []);

  const intent = isFirstText ? readIntent(sheet) : { wantsTrip: true, wholeTrip: true };
  readKeywords(sheet, setting, asides);
  if (!intent.wantsTrip) {
    const whole: Span = spanOf(...sheet.clauses);
    sheet.state({ kind: "question" }, whole);
  }
  reportLeftovers(sheet, NOT_UNDERSTOOD, editing ? unknownInFeedback : unknownWords);
  const statements = sheet.statements(
    (span) => editing || CORRECTS.test(sheet.before(span, sheet.clauseOf(span).sentence)),
  );
  return {
    statements: statements.toSorted((a, b) => (a.offset ?? 0) - (b.offset ?? 0)),
    ...intent,
    language: "en",
    selection: null,
  };
}
