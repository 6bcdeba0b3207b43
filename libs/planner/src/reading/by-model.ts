import { IsoDate, TRIP_LIMITS, type TripConstraints } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { monthOf } from "@tripmate/travel/calendar";
import { findAmounts } from "@tripmate/travel/parse/amounts";
import { isCurrencyCode } from "@tripmate/travel/parse/currencies";
import { hasPhrase, tidy } from "@tripmate/travel/parse/text";
import { assume, withdraw } from "./assumptions.ts";
import { lookUpPlaces } from "./atlas.ts";
import { languageTag, looksEnglish } from "./language.ts";
import { reconcileLength } from "./length.ts";
import { distinctPlaces, isSameNamedPlace, locate, type Located } from "./locate.ts";
import type { ModelConstraints, ModelSelection } from "./model-question.ts";
import type { NamedPlace, Reading } from "./reading.ts";
import { styleNamed } from "./tastes.ts";
import { COMMON_WORDS, FUNCTION_WORDS, TOWN_WORDS } from "./words.ts";

/** What a model's claims are held against. */
interface Evidence {
  text: string;
  /** In English, a claim must show in the text. In another language it cannot be checked so. */
  english: boolean;
  today: string;
  byRules: Reading;
}

const PLACEHOLDER = /^(?:|null|none|n\/a|unknown|unspecified|not specified|string)$/i;
const LONGEST_TEXT = 100;
const MOST_PREFERENCES = 20;

function isFilled(value: string | null): value is string {
  return value !== null && value.length <= LONGEST_TEXT && !PLACEHOLDER.test(value.trim());
}

function isBacked(claim: Located, written: string, { text, english, byRules }: Evidence): boolean {
  const seen = [byRules.origin, ...byRules.destinations].some(
    (named) => named && isSameNamedPlace(named, claim),
  );
  if (seen) return true;
  const [name = ""] = written.toLowerCase().split(",");
  if (!english) return claim.place !== null || hasPhrase(text, name);
  const isWord = [COMMON_WORDS, FUNCTION_WORDS, TOWN_WORDS].some((words) => words.has(name));
  const ruledOut = byRules.wishes.avoid.includes(claim.name);
  return claim.place !== null && hasPhrase(text, name) && !isWord && !ruledOut;
}

/** The model may add to the places that the rules found, but not invent one or lose one. */
async function checkPlaces(
  claims: ModelConstraints,
  evidence: Evidence,
  tools: Tools<"find_places">,
): Promise<Reading> {
  const { byRules, english } = evidence;
  const names = claims.destinations.filter(isFilled).slice(0, TRIP_LIMITS.destinations + 1);
  const starts = [claims.origin].filter(isFilled);
  const atlas = await lookUpPlaces(tools, [...starts, ...names]);
  const backed = (text: string) => {
    const claim = locate({ text, matches: atlas.get(text) ?? [] });
    return isBacked(claim, text, evidence) ? [claim] : [];
  };
  const among = (places: readonly NamedPlace[], place: NamedPlace) =>
    places.some((other) => other.name === place.name || isSameNamedPlace(other, place));

  const claimed = names.flatMap(backed);
  const kept = english || claimed.length === 0 ? byRules.destinations : [];
  const [start] = starts
    .flatMap(backed)
    .filter((place) => !among(claimed, place) && (claimed.length > 0 || !among(kept, place)));
  const origin = byRules.origin ?? (start ? { name: start.name, place: start.place } : null);
  const added = claimed.filter((place) => !among(kept, place));
  const all = [...kept, ...added.map(({ name, place }) => ({ name, place, days: null }))];
  const assumptions = [
    ...withdraw(byRules.assumptions, kept.length > 0 ? [] : ["Destination"]),
    ...assume("Origin", byRules.origin ? null : start?.note),
    ...assume("Destination", ...added.map(({ note }) => note)),
  ];
  const destinations = distinctPlaces(
    all.filter((place) => !origin || !isSameNamedPlace(place, origin)),
  );
  return { ...byRules, origin, destinations, assumptions };
}

/** A number in English text counts only if it is there and the rules gave it no other meaning. */
function checkNumber(claim: number | null, { text, english, byRules }: Evidence): number | null {
  if (claim === null || !(claim > 0)) return null;
  if (!english) return claim;
  const taken = [byRules.days, (byRules.days ?? 0) - 1, byRules.travellers, byRules.budget?.amount];
  const uses = findAmounts(text).filter(({ value }) => value === claim).length;
  const inADate = [byRules.start_date, byRules.end_date].some((date) =>
    date?.split("-").map(Number).includes(claim),
  );
  return uses > taken.filter((value) => value === claim).length && !inADate ? claim : null;
}

function checkCount(claim: number | null, evidence: Evidence): number | null {
  return Number.isSafeInteger(claim) ? checkNumber(claim, evidence) : null;
}

function checkBudget({ budget }: ModelConstraints, evidence: Evidence): TripConstraints["budget"] {
  if (!budget || checkNumber(budget.amount, evidence) === null) return null;
  const code = budget.currency?.toUpperCase() ?? "";
  // In English the rules have already seen every sum with a currency, and found it no budget.
  const priced = findAmounts(evidence.text).some(
    ({ value, currency }) => value === budget.amount && currency,
  );
  if (evidence.english) return priced ? null : { ...budget, currency: null };
  return { ...budget, currency: isCurrencyCode(code) ? code : null };
}

function checkDates(claims: ModelConstraints, { text, english, today, byRules }: Evidence) {
  const valid = (date: string | null, earliest: string) =>
    date && IsoDate.safeParse(date).success && date >= earliest ? date : null;
  const start = valid(claims.start_date, today);
  if (english || byRules.start_date || !start) return {};
  const shown = (date: string) =>
    findAmounts(text).some(({ value }) => value === Number(date.slice(8)));
  // Small models give today's date for a request that has none.
  if (!shown(start)) return start === today ? {} : { month: monthOf(start) };
  const end = valid(claims.end_date, start);
  return { start_date: start, end_date: end && shown(end) ? end : null, month: monthOf(start) };
}

/**
 * Lays a model's reading over that of the rules. Figures that the rules read stand, since code
 * counts better than a small model; the model fills blanks where the request bears it out.
 */
export async function checkModelReading(
  selection: ModelSelection,
  request: { query: string; today: string; byRules: Reading },
  tools: Tools<"find_places">,
): Promise<Reading> {
  const text = tidy(request.query);
  const evidence = { ...request, text, english: looksEnglish(text) };
  const { english, byRules } = evidence;
  const claims = selection.trip_constraints;
  const isSaid = (claim: string | null): claim is string =>
    isFilled(claim) && (!english || hasPhrase(text, claim));
  const modelBudget = checkBudget(claims, evidence);
  const budget = english
    ? (byRules.budget ?? modelBudget)
    : mergeBudgets(byRules.budget, modelBudget);

  const located = await checkPlaces(claims, evidence, tools);
  const liked = claims.preferences
    .filter(isSaid)
    .filter((liking) => !byRules.wishes.avoid.some((name) => hasPhrase(liking, name)));
  const reading: Reading = {
    ...located,
    ...checkDates(claims, evidence),
    days: byRules.days ?? checkCount(claims.days, evidence),
    travellers: byRules.travellers ?? checkCount(claims.travellers, evidence),
    budget,
    purpose: byRules.purpose ?? (isSaid(claims.purpose) ? claims.purpose : null),
    style: byRules.style ?? (!english && claims.style ? (styleNamed(claims.style) ?? null) : null),
    preferences: [
      ...new Set([...byRules.preferences, ...liked.map((liking) => liking.toLowerCase())]),
    ].slice(0, MOST_PREFERENCES),
    language: english ? "en" : languageTag(selection.language),
  };
  return reconcileLength(reading, request.today);
}

/** In any language the rules read a sum well, but only the model can tell what it covers. */
function mergeBudgets(byRules: TripConstraints["budget"], byModel: TripConstraints["budget"]) {
  if (!byRules || !byModel) return byRules ?? byModel;
  return {
    amount: byRules.amount,
    currency: byRules.currency ?? byModel.currency,
    scope: byModel.scope,
  };
}
