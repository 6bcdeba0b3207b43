import { IsoDate, type TripConstraints } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { monthOf } from "@tripmate/travel/calendar";
import { findAmounts } from "@tripmate/travel/parse/amounts";
import { isCurrencyCode } from "@tripmate/travel/parse/currencies";
import { hasPhrase, tidy } from "@tripmate/travel/parse/text";
import { languageTag, looksEnglish } from "./language.ts";
import { reconcileLength } from "./length.ts";
import { isFilled, type Evidence } from "./model-claims.ts";
import { checkPlaces } from "./model-places.ts";
import type { ModelConstraints, ModelSelection } from "./model-question.ts";
import type { Reading } from "./reading.ts";
import { styleNamed } from "./tastes.ts";

const MOST_PREFERENCES = 20;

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

/** In any language the rules read a sum well, but only the model can tell what it covers. */
function mergeBudgets(byRules: TripConstraints["budget"], byModel: TripConstraints["budget"]) {
  if (!byRules || !byModel) return byRules ?? byModel;
  return {
    amount: byRules.amount,
    currency: byRules.currency ?? byModel.currency,
    scope: byModel.scope,
  };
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
  const likings = new Set([...byRules.preferences, ...liked.map((like) => like.toLowerCase())]);
  const modelStyle = english ? undefined : styleNamed(claims.style ?? "");
  const reading: Reading = {
    ...located,
    ...checkDates(claims, evidence),
    days: byRules.days ?? checkCount(claims.days, evidence),
    travellers: byRules.travellers ?? checkCount(claims.travellers, evidence),
    budget,
    purpose: byRules.purpose ?? (isSaid(claims.purpose) ? claims.purpose : null),
    style: byRules.style ?? modelStyle ?? null,
    preferences: [...likings].slice(0, MOST_PREFERENCES),
    language: english ? "en" : languageTag(selection.language),
  };
  return reconcileLength(reading, request.today);
}
