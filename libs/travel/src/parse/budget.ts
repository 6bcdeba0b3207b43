import { findAmounts, type Amount } from "./amounts.ts";
import { anyOf, pattern, textAfter, textBefore, type Span } from "./text.ts";

export interface Budget extends Span {
  amount: number;
  currency: string | null;
  perPerson: boolean;
  /** "A night" is said of a room, "a day" of all spending. */
  period: "night" | "day" | null;
  /** What was ambiguous, and how it was read. */
  notes: string[];
}

export interface ParsedMoney {
  budget: Budget | null;
  /** Every sum of money, the budget's among them. */
  spans: Span[];
}

const FILLER = anyOf(`is, of, at, to, be, would, will, should, about, around, roughly, approx\\.?,
  approximately, only, just, now, say, maybe, like, a, the, my, our, it, total, limit, cap, up,
  down, for, by, from, trip, whole, per, person, night, day`);
const LEADS_TO = String.raw`(?:[ :=~-]{1,3}${FILLER}){0,6}[ :=~-]{0,4}$`;
const BUDGET_WORD = anyOf("budget(?:ed|ing)?, spend(?:ing)?, afford, total, overall, all[ -]in");
const LIMIT_WORD =
  anyOf(`under, below, within, max(?:imum)?, up ?to, at most, less than, exceed(?:ing)?,
  (?:not?|cannot|\\w+n't)(?: \\w+){0,2} (?:over|above|more than), cap(?:ped)?(?: it| this)?, limit, ceiling`);
const ITEM = anyOf(`flights?, tickets?, fares?, airfare, cars?, visas?, dinners?, meals?, shopping,
  souvenirs, pass, passes, insurance, gifts?, taxis?, food`);
const NOT_MONEY = anyOf(`days?, nights?, weeks?, months?, years?, hours?, hrs?, min(?:ute)?s?, km,
  kilomet(?:re|er)s?, miles?, met(?:re|er)s?, feet, ft, kg, steps, stars?, degrees, people,
  persons?, adults?, guests?, travell?ers?, rooms?, points, run, race, walk, hike`);

const AFTER_BUDGET_WORD = pattern`\b${BUDGET_WORD}${LEADS_TO}`;
const AFTER_LIMIT_WORD = pattern`(?:\b${LIMIT_WORD}|<=?)${LEADS_TO}`;
const LINK = "(?:is (?:my|our|the) |in |to |as (?:a|the) )?";
const BEFORE_BUDGET_WORD = pattern`^ ${LINK}(?:${BUDGET_WORD}|max|tops|or less)\b`;
const AFTER_ROUGHLY = pattern`\b(?:for|have|got|with|cost) (?:about|around|roughly|only) $`;
const IS_A_MEASURE = pattern`^(?:[ -]?${NOT_MONEY}\b|[%°]|\p{L})`;

const PRICING_WORD = anyOf(
  "rent(?:al|ing)?, hir(?:e|ing), paid, booked, bought, fees?, earn, salary, priced",
);
const PRICED_BY_VERB = pattern`\b${PRICING_WORD}\b`;
const COSTS = anyOf("costs?, is, are, was, were, at");
const PRICED_AS_ITEM = pattern`\b${ITEM} (?:\w+ ){0,3}${COSTS} (?:about |around )?$`;
/** "$2000 for flights and hotels" is more than one item's price. */
const NOTHING_ELSE = String.raw`(?! ?(?:and|,|&|\+|included))`;
const FOR = "(?:for|on) (?:the |a |my |our )?";
const PRICED_FOR_ITEM = pattern`^ (?:(?:${FOR})?${ITEM}|${FOR}(?:hotels?|accommodation|lodging))\b${NOTHING_ELSE}`;
const CAP_ON_ITEM = pattern`(?<!(?:with|and|including) )\b${ITEM} (?:\w+ )?$`;

const PERSON = anyOf("person, head, adult, travell?er, pax");
const PER = String.raw`(?: ?/ ?| (?:per|an?|each|every|for each)[ -])`;
const EACH = String.raw` ?p[./]?p\b\.?| each\b(?! (?:day|night))| apiece`;
const PER_PERSON = String.raw`(?:${PER}${PERSON}\b|${EACH})`;
const PER_COUPLE = pattern`^${PER}couple\b`;
const PER_PERIOD = String.raw`(?:${PER}(?:night|day)\b| (?:nightly|daily))`;
const RATE_AFTER = pattern`^(?: budget| max)?(?:${PER_PERSON}|${PER_PERIOD}|${PER}room){1,3}`;
const RATE_UNIT = `(?:${PERSON}|night|day)`;
const RATED_BUDGET = `(?:(?:daily|nightly|per[ -]${RATE_UNIT}) budget|budget per ${RATE_UNIT})`;
const RATE_BEFORE = pattern`\b${RATED_BUDGET}${LEADS_TO}`;
const IS_PER_PERSON = pattern`${PER_PERSON}`;

const INDIAN_SCALE = pattern`\d ?l\b|la[kc]|cr`;
/** Below this, a number with no currency is more likely an age or a count. */
const SMALLEST_BARE_SUM = 50;
/** "For 40" is a party, and "for 3000" a sum. */
const SMALLEST_SUM_AFTER_FOR = 200;
const YEAR = /^20[2-4]\d$/;
const LONGEST_LEAD_IN = 120;

/** A total outranks any rate, and a rate outranks a cap on one item. Cues rank the rest. */
const SCORE = { total: 5, rate: 2, capOnItem: 1, calledBudget: 2, calledLimit: 1 };

/** The part of the sentence before the amount, back to the previous sum. */
function leadIn(text: string, amount: Amount, previousEnd: number): string {
  const start = Math.max(previousEnd, amount.start - LONGEST_LEAD_IN);
  const sentences = text.slice(start, amount.start).split(/[.!?;] |\n/);
  return sentences.at(-1) ?? "";
}

function isMoney(text: string, amount: Amount): boolean {
  if (amount.currency) return true;
  const [before, after] = [textBefore(text, amount), textAfter(text, amount)];
  const rated = RATE_AFTER.test(after);
  if (amount.value < SMALLEST_BARE_SUM || (IS_A_MEASURE.test(after) && !rated)) return false;
  const cues = [AFTER_BUDGET_WORD, AFTER_LIMIT_WORD, AFTER_ROUGHLY];
  if (cues.some((cue) => cue.test(before))) return true;
  const tooManyForAParty = amount.value >= SMALLEST_SUM_AFTER_FOR && !YEAR.test(amount.written);
  if (tooManyForAParty && /\bfor $/i.test(before)) return true;
  const inMetres = /\d ?m$/i.test(amount.written);
  return (amount.scaled && !inMetres) || rated || BEFORE_BUDGET_WORD.test(after);
}

/** How surely a sum is the trip's budget. Zero is the price of something else. */
function likelihood(before: string, after: string, rated: boolean): number {
  if (PRICED_FOR_ITEM.test(after)) return 0;
  const named = AFTER_BUDGET_WORD.test(before) || BEFORE_BUDGET_WORD.test(after);
  const limit = AFTER_LIMIT_WORD.exec(before);
  if (!named && !limit && (PRICED_BY_VERB.test(before) || PRICED_AS_ITEM.test(before))) return 0;
  if (limit && CAP_ON_ITEM.test(before.slice(0, limit.index))) return SCORE.capOnItem;
  const score = rated ? SCORE.rate : SCORE.total;
  if (named) return score + SCORE.calledBudget;
  return limit ? score + SCORE.calledLimit : score;
}

function notesOn(amount: Amount, inRupees: boolean): string[] {
  const { written, value, currency, range } = amount;
  const notes = [];
  if (range) notes.push("a range was given, so its upper end is the limit.");
  if (/^\d{1,3}\.\d{3}$/.test(written)) notes.push(`"${written}" is read as ${value}.`);
  if (inRupees) notes.push(`"${written}" names no currency and is read as Indian rupees (INR).`);
  if (currency?.shared) notes.push(`"${currency.text.trim()}" is read as ${currency.code}.`);
  return notes;
}

function periodOf(rate: string): Budget["period"] {
  if (/night/i.test(rate)) return "night";
  return /day|daily/i.test(rate) ? "day" : null;
}

function toBudget(amount: Amount, rate: string, end: number): Budget {
  const inRupees = !amount.currency && INDIAN_SCALE.test(amount.written);
  return {
    start: amount.start,
    end,
    amount: amount.value,
    currency: amount.currency?.code ?? (inRupees ? "INR" : null),
    perPerson: IS_PER_PERSON.test(` ${rate}`),
    period: periodOf(rate),
    notes: notesOn(amount, inRupees),
  };
}

/** A budget has no scope for couples, so it becomes half as much for each person. */
function perCouple(budget: Budget, rate: string): Budget {
  return {
    ...budget,
    end: budget.end + rate.length,
    amount: budget.amount / 2,
    perPerson: true,
    notes: [...budget.notes, "the sum for each couple is halved for each person."],
  };
}

function noteOnOtherSums(text: string, budget: Span, sums: readonly Span[]): string[] {
  if (sums.length < 2) return [];
  return [`of the sums given, only "${text.slice(budget.start, budget.end)}" is used as a limit.`];
}

/** Picks the budget out of the sums in tidied text. Among equals, the first wins. */
export function readMoney(text: string): ParsedMoney {
  const spans: Span[] = [];
  let best: { budget: Budget; score: number } | null = null;
  for (const amount of findAmounts(text).filter((found) => isMoney(text, found))) {
    const before = leadIn(text, amount, spans.at(-1)?.end ?? 0);
    const after = textAfter(text, amount);
    const rateAfter = RATE_AFTER.exec(after)?.[0] ?? "";
    const rate = `${RATE_BEFORE.exec(before)?.[0] ?? ""}${rateAfter}`;
    const stated = toBudget(amount, rate, amount.end + rateAfter.length);
    const couple = PER_COUPLE.exec(after)?.[0];
    const budget = couple ? perCouple(stated, couple) : stated;
    const score = amount.value > 0 ? likelihood(before, after, budget.period !== null) : 0;
    spans.push({ start: budget.start, end: budget.end });
    if (score > (best?.score ?? 0)) best = { budget, score };
  }
  if (!best) return { budget: null, spans };
  const notes = [...best.budget.notes, ...noteOnOtherSums(text, best.budget, spans)];
  return { budget: { ...best.budget, notes }, spans };
}
