// In feedback, a wrong change is worse than none. What may have been misread is taken back, as unread.
import type { Place, Stop } from "@tripmate/contracts";
import { COUNT } from "@tripmate/travel/parse/numbers";
import { anyWord, BLANK, overlaps, pattern } from "@tripmate/travel/parse/text";
import { isAtOrIn } from "@tripmate/travel/places";
import { spanOf, type Clause, type Sheet, type Word } from "../sheet.ts";
import { unread, type Claim } from "../statement.ts";
import { NOT_UNDERSTOOD, unknownWords } from "./leftovers.ts";
import type { Name } from "./names.ts";
import { EDIT } from "./remarks.ts";
import { DOUBLE_NEGATIVE } from "./roles.ts";
import { NEGATIONS } from "./words.ts";

/** A clause, with what was read from it. */
interface Case {
  text: string;
  /** The clause with all that was read blanked, and the same of its surroundings. */
  rest: string;
  restAround: string;
  unknown: Word[];
  claims: Claim[];
  has: (...kinds: Claim["kind"][]) => boolean;
  hasStrayName: boolean;
  hasStrayPlace: boolean;
  /** Whether it names a stop of a route that has several. */
  namesOneOfTheStops: boolean;
  /** Whether it gives a stop that the draft lacks, beside those that it has. */
  addsAStop: boolean;
  /** What the whole text does to the route. It strands a stop that it names in words that were not read. */
  wholeText: { addsAStop: boolean; dropsAStop: boolean; strandsAStop: boolean };
}

/** These only add to the days, or are named in full, so that a stray word beside them does no harm. */
const HARMLESS: Claim["kind"][] = [
  "context",
  "other",
  "question",
  "sight",
  "event",
  "lighten",
  "need",
  "stay",
  "section",
];
const STRAY_WORDS_IN_AN_ORDER = 2;

const POLITELY = "(?:(?:and|but|so|also|just|please|kindly|let's|(?:can|could) (?:we|you)) )*";
const ORDERS = pattern`^\W*${POLITELY}(?:${EDIT}|drop|skip|cut|remove|start|do|go|take|keep|put)\b|\binstead\b`;
const SUPPOSES = pattern`\b(?:if|unless|wondered|whether|in case)\b`;
const MUSES = anyWord(`i thought, wish (?:we|i|it), if only, (?:would|'d) have (?:liked|loved|been),
  (?:was|were) going to, tempted, one day(?= we| i)`);
const COMPLAINS =
  anyWord(String.raw`too (?:long|short|much|many|few|little|early|late|soon|high|low|far),
  \w*(?:not|n't)(?: \w+)? enough, more than (?:we|i)`);
const TURNS_A_FIGURE = anyWord(
  "short, (?<!(?:set|knock|take|shave) .*)off, after(?! all), before, but one, all but, each, every, half, until, ago",
);
const MAKES_IT_A_STEP = pattern`${BLANK} (?:up|down|more|extra|over|under|further)\b(?! to| than)`;
const OTHER_USE_OF_A_PLACE =
  anyWord(String.raw`depart\w*, origin, leav\w+, home, based?, liv\w+, moving, relocat\w+, return\w*, airport,
  flights?, fly\w*, hotels?, last, went, outbound, tickets?`);
const ADDS =
  anyWord(String.raw`add\w*, includ\w+, also, too, as well, visit\w*, stop\w*, squeeze, fit, tack, throw,
  (?:nights?|days?|weekend|time) (?:in|at), (?:what|how) about, (?:start|begin|finish|end)\w* (?:in|with), go on to, via, (?<!(?:before|by|until) )then (?:on )?\w+`);
const STANDS_IN = anyWord(
  String.raw`instead, rather, replac\w+, place of, swap\w*, switch\w*, chang\w+, trade`,
);
const A_HEAD_COUNT = anyWord(
  String.raw`head ?count, ${COUNT} (?:extra|more|fewer|less), (?:makes|so) ${COUNT}(?! \w), each`,
);
const STAYS_HOME = pattern`\bwill stay (?:at )?home`;
const TANGLED_ORDER = pattern`^\W*(?:before|after)\b|\b(?:before|after)\b.*\b(?:before|after)\b`;

const isDenied = ({ unknown }: Case) => unknown.some(({ lower }) => NEGATIONS.has(lower));
const dropsAStop = (claim: Claim) => claim.kind === "avoid" && claim.place !== null;

function hasStrayWords(one: Case): boolean {
  const isHedged = SUPPOSES.test(one.text) || isDenied(one);
  if (one.has("join") && !one.addsAStop && !isHedged) return false;
  const isAnOrder = ORDERS.test(one.text) && !isHedged && !one.has("party");
  const doesHarm = one.claims.some(({ kind }) => !HARMLESS.includes(kind));
  return doesHarm && one.unknown.length > (isAnOrder ? STRAY_WORDS_IN_AN_ORDER : 0);
}

/** Each is a way in which a reading may be the opposite of what is said, or about something else. */
const DOUBTS: ((one: Case) => boolean)[] = [
  hasStrayWords,
  // "I wish we could stay a month"
  ({ text, claims }) => MUSES.test(text) && claims.some(({ kind }) => kind !== "context"),
  // "Five days is too long"
  ({ rest, has }) =>
    COMPLAINS.test(rest) && has("length", "lengthen", "dates", "budget", "party", "stop"),
  // "We are two days short", "all but one night"
  ({ rest, has, claims }) =>
    TURNS_A_FIGURE.test(rest) &&
    (has("length") || claims.some((claim) => claim.kind === "stop" && claim.stay)),
  // "We are two up"
  ({ rest, has }) => has("party", "length", "budget") && MAKES_IT_A_STEP.test(rest),
  // "Not fussed about the Louvre"
  (one) => one.has("sight") && isDenied(one) && !DOUBLE_NEGATIVE.test(one.text),
  // "Charlotte and her husband are coming"
  ({ has, hasStrayName }) => has("join", "party") && hasStrayName,
  // "Day 3 is too much for two of us"
  ({ has }) => has("party") && has("lighten"),
  // "Ana comes instead of my sister"
  ({ text, restAround, has }) =>
    has("join") && (STANDS_IN.test(text) || STAYS_HOME.test(text) || A_HEAD_COUNT.test(restAround)),
  // "Our tickets are to Milan"
  ({ addsAStop, rest }) => addsAStop && OTHER_USE_OF_A_PLACE.test(rest),
  // "I am moving to Milan, and then …": only a word for adding or swapping adds a stop.
  ({ addsAStop, text, wholeText }) => addsAStop && !wholeText.dropsAStop && !ADDS.test(text),
  // "Replace them all with Lisbon"
  ({ addsAStop, text, wholeText }) => addsAStop && STANDS_IN.test(text) && !wholeText.dropsAStop,
  // "Just Rome, and Florence can have the rest"
  ({ claims, wholeText }) =>
    wholeText.strandsAStop &&
    claims.some((claim) => claim.kind === "order" || (claim.kind === "stop" && claim.only)),
  // "Two nights will do for Porto"
  ({ has, namesOneOfTheStops, text }) =>
    has("length") && namesOneOfTheStops && /\bnight/i.test(text) && !has("avoid"),
  // "Count in Charlotte and her husband"
  ({ addsAStop, has }) => addsAStop && has("join"),
  // "Five nights in Kyoto, not Tokyo"
  ({ text, claims, wholeText }) =>
    claims.some(dropsAStop) && /(?:^\W*|\bbut )not\b/i.test(text) && !wholeText.addsAStop,
  // "Before Vienna, stop in Budapest"
  ({ text, has }) => has("order") && TANGLED_ORDER.test(text),
  ({ hasStrayPlace, has, claims }) =>
    hasStrayPlace && (has("length", "stop") || claims.some(dropsAStop)),
];

function casesOf(sheet: Sheet, names: readonly Name[], route: readonly Place[]) {
  const isOnRoute = (place: { name: string } | null) =>
    route.some(({ name }) => name === place?.name);
  const isAdded = (claim: Claim) => claim.kind === "stop" && !claim.only && !isOnRoute(claim.place);
  const stopsNamed = names.filter(({ matches }) => isOnRoute(matches[0] ?? null));
  const isUnread = (name: Name) =>
    sheet.isFree(name) ||
    sheet.found.some((found) => found.claim.kind === "other" && overlaps(found, name));
  const all = sheet.found.map(({ claim }) => claim);
  const wholeText = {
    strandsAStop: stopsNamed.some(isUnread),
    addsAStop: all.some(
      (claim) => claim.kind === "stop" && (claim.only === true || !isOnRoute(claim.place)),
    ),
    dropsAStop: all.some(
      (claim) =>
        claim.kind === "avoid" &&
        claim.place &&
        route.some((stop) => claim.place && isAtOrIn(claim.place, stop)),
    ),
  };
  return sheet.clauses.map((clause): [Clause, Case] => {
    const claims = sheet.found.filter((found) => overlaps(clause, found)).map(({ claim }) => claim);
    const strays = names.filter((name) => overlaps(clause, name) && sheet.isFree(name));
    const one = {
      text: clause.text,
      rest: sheet.rest(clause),
      restAround: sheet.rest(sheet.around(clause)),
      unknown: unknownWords(sheet, clause),
      claims,
      has: (...kinds: Claim["kind"][]) => claims.some(({ kind }) => kinds.includes(kind)),
      hasStrayName: strays.some(({ words }) => words[0]?.capital),
      hasStrayPlace: strays.some(({ prominent }) => prominent),
      namesOneOfTheStops: route.length > 1 && stopsNamed.some((name) => overlaps(name, clause)),
      addsAStop: claims.some(isAdded),
      wholeText,
    };
    return [clause, one];
  });
}

/** On a route of several stops, "Naples instead" does not say instead of which. */
function takeBackVagueSwaps(sheet: Sheet): void {
  const isSettled = sheet.found.some(({ claim }) => dropsAStop(claim));
  for (const swap of sheet.found) {
    const { claim } = swap;
    const isVague =
      /instead|rather|prefer/i.test(sheet.slice(swap)) &&
      !/whole|entire/i.test(sheet.clauseOf(swap).text);
    if (claim.kind !== "stop" || !claim.only || !isVague) continue;
    claim.only = false;
    if (isSettled) continue;
    sheet.withdraw(swap);
    sheet.state(unread("It does not say which stop this is to replace."), swap);
  }
}

/** "Too cheap, we want a nicer hotel" is one step, of the hotel. Beside a sum, "bring it down" is none. */
function keepOneStep(sheet: Sheet): void {
  const steps = sheet.found.flatMap((found) =>
    found.claim.kind === "restyle" ? { ...found, ...found.claim } : [],
  );
  const hasSum = sheet.found.some(({ claim }) => claim.kind === "budget");
  const goBothWays = new Set(steps.map(({ step }) => step)).size > 1;
  const kept = steps.findLast(({ of }) => of === "hotel_class") ?? (hasSum ? null : steps.at(-1));
  for (const step of steps.filter((one) => one !== kept || goBothWays)) {
    sheet.withdraw(step);
    if (goBothWays) {
      sheet.state(unread("It is not clear whether this is to cost more or less."), step);
    }
  }
}

function takeBackDoubtful(sheet: Sheet, names: readonly Name[], route: readonly Place[]): void {
  for (const [clause, one] of casesOf(sheet, names, route)) {
    if (one.claims.every(({ kind }) => kind === "other") || !DOUBTS.some((doubt) => doubt(one))) {
      continue;
    }
    // What was read across a comma is taken back from both sides of it.
    const read = sheet.found.filter((found) => overlaps(found, clause));
    const span = spanOf(...clause.words, ...read);
    sheet.withdraw(span);
    sheet.state(unread(NOT_UNDERSTOOD), span);
  }
}

/** A clause changes the trip only if all of it is understood, or if it is a plain order. */
export function takeBackGuesses(
  sheet: Sheet,
  names: readonly Name[],
  stops: readonly Stop[],
): void {
  if (new Set(stops.map(({ destination }) => destination)).size > 1) takeBackVagueSwaps(sheet);
  const route = stops.map(({ place }) => place);
  takeBackDoubtful(sheet, names, route);
  // What one clause loses can leave another without its other half.
  takeBackDoubtful(sheet, names, route);
  keepOneStep(sheet);
}
