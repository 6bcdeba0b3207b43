// Turns each kind of mark into claims. Code parses every figure, and checks it against the quote.
import { AGENT_ORDER, Cabin, CostKind, Pace, TravelMode, TravelStyle } from "@tripmate/contracts";
import { monthOf } from "@tripmate/travel/calendar";
import { findAmounts } from "@tripmate/travel/parse/amounts";
import { readMoney } from "@tripmate/travel/parse/budget";
import { readDates } from "@tripmate/travel/parse/dates";
import { findDurations, type Duration } from "@tripmate/travel/parse/durations";
import { blank } from "@tripmate/travel/parse/text";
import { assume } from "../assumptions.ts";
import { budgetClaim, datesClaim, lengthClaim, shiftClaim, stayOf, waitClaim } from "../figures.ts";
import { styleOfStars } from "../rules/vocabulary.ts";
import { section, type Claim } from "../statement.ts";
import { findPart, findTimes, findWhen } from "../when.ts";
import { Unfounded, type Evidence } from "./evidence.ts";
import type { PlaceFinder } from "./places.ts";
import type { MarkKind } from "./question.ts";

export interface Checking {
  evidence: Evidence;
  places: PlaceFinder;
  text: string;
  today: string;
  travellers: number;
}

export type PartyKind = "party" | "adults" | "children" | "child_ages";
type Check = (value: string, checking: Checking) => Claim | Claim[] | Promise<Claim | Claim[]>;

const LONGEST_NAME = 100;

export function malformed(): never {
  throw new Unfounded("The model's reading of these words is not in a form that can be checked.");
}

function choice<Option extends string>(value: string, options: readonly Option[]): Option {
  const written = value.trim().toLowerCase().replace(/[ -]/g, "_");
  return options.find((option) => written.startsWith(option.replace("-", "_"))) ?? malformed();
}

function label(value: string): string {
  return value.trim() !== "" && value.length <= LONGEST_NAME && !/\d{3}|:\/\//.test(value)
    ? value.trim()
    : malformed();
}

export const numbersIn = (value: string): number[] =>
  (value.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);

function count(value: string, { evidence }: Checking, ...implied: number[]): number {
  const [figure = malformed()] = numbersIn(value);
  evidence.needsFigure(figure, ...implied);
  return Number.isInteger(figure) && figure > 0 ? figure : malformed();
}

const signOf = (value: string) => (value.trim().startsWith("-") ? -1 : 1);

/** "Rome: 3 nights" is what it is about, and what is said of that. */
function split(value: string): [subject: string, rest: string] {
  const at = value.search(/:(?!\d\d)/);
  return at < 0 ? [value.trim(), ""] : [value.slice(0, at).trim(), value.slice(at + 1).trim()];
}

function duration(value: string, { evidence }: Checking): Duration {
  const [claimed = malformed()] = findDurations(value);
  const written = evidence.language === "en" ? findDurations(evidence.quote) : [];
  const same = written.find(
    ({ days, nights }) => days === claimed.days || (nights !== null && nights === claimed.nights),
  );
  if (same) return same;
  const figures = numbersIn(value);
  // "3 nights in Rome and 2 in Florence" has a figure with no unit of its own.
  if (
    written.length > 0 &&
    evidence.figures.every((figure) =>
      written.some(({ days, nights }) => [days, nights, days / 7].includes(figure)),
    )
  ) {
    evidence.cannotConfirm(`"${value}"`);
  }
  for (const figure of figures)
    evidence.needsFigure(figure, 1, ...(/couple|few/i.test(evidence.quote) ? [2, 3] : []));
  return {
    ...claimed,
    note: figures.some((figure) => evidence.figures.includes(figure))
      ? claimed.note
      : `"${evidence.quote}" is taken as ${value}.`,
  };
}

/** A date's day must be in its quote. Its month and year may stand anywhere in the text. */
function checkDates(value: string, dates: (string | null)[], { evidence, text }: Checking): void {
  for (const figure of numbersIn(value)) {
    if (figure < 2000 || !text.includes(String(figure))) evidence.needsFigure(figure);
  }
  const named = dates.filter((date) => date !== null).map(monthOf);
  for (const month of named.filter((one) => value.toLowerCase().includes(MONTHS[one - 1] ?? "")))
    evidence.needsMonth(month, text);
}
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

function time(value: string, { evidence }: Checking) {
  const [found] = findTimes(value);
  if (!found) return null;
  const [hour = 0, minute = 0] = numbersIn(found.time.replace(":", " "));
  if (!evidence.figures.includes(hour * 100 + minute)) {
    evidence.needsFigure(evidence.figures.includes(hour) ? hour : hour % 12 || 12, 12);
    if (minute !== 0 && minute !== 30) evidence.needsFigure(minute);
  }
  return found;
}

function day(value: string, checking: Checking) {
  const found = findWhen(value, checking.today);
  const when = found?.when ?? null;
  if (when && "day" in when && when.day > 1) checking.evidence.needsFigure(when.day);
  if (when && "date" in when) checkDates(value, [when.date], checking);
  return { when, part: findPart(value)?.part ?? null };
}

function budget(value: string, { evidence, travellers }: Checking): Claim {
  const claimed = readMoney(`budget ${value}`).budget ?? malformed();
  evidence.needsFigure(claimed.amount);
  const written = findAmounts(evidence.quote).find(
    (amount) => amount.value === claimed.amount,
  )?.currency;
  if (written && !written.shared && claimed.currency && written.code !== claimed.currency) {
    evidence.cannotConfirm(`the currency ${claimed.currency}`, true);
  }
  const currency = claimed.currency ?? written?.code ?? null;
  const notes =
    currency && (!written || written.shared) ? [`"${evidence.quote}" is read as ${currency}.`] : [];
  return budgetClaim({ ...claimed, currency, notes }, travellers);
}

const lighten =
  (wholly: boolean): Check =>
  (value, checking) => ({
    kind: "lighten",
    when: day(value, checking).when ?? malformed(),
    wholly,
  });

export const CHECKS: Record<Exclude<MarkKind, PartyKind>, Check> = {
  origin: (value, { places, evidence }) => places.origin(value, evidence),
  stop: (value, { places, evidence }) => places.stop(value, evidence),
  only_stop: (value, { places, evidence }) => places.stop(value, evidence, true),
  avoid: (value, { places, evidence }) => places.avoid(label(value), evidence),
  return_from: async (value, { places, evidence }) => ({
    kind: "return_from",
    place: await places.known(value, evidence),
  }),
  async time_at(value, checking) {
    const [name, length] = split(value);
    const place = await checking.places.known(name, checking.evidence);
    if (/rest/i.test(length)) return { kind: "rest_to", stop: place };
    return { kind: "stop", name: place.name, place, stay: stayOf(duration(length, checking)) };
  },
  async order(value, { places, evidence }) {
    if (/^reverse/i.test(value)) return { kind: "reverse" };
    const [anchor, name] = split(value);
    const names: string[] = [];
    for (const one of (name || value).split(">"))
      names.push((await places.known(one, evidence)).name);
    return {
      kind: "order",
      names,
      anchor: name ? choice(anchor, ["first", "last"] as const) : null,
    };
  },
  async sight(value, checking) {
    const [name, when] = split(value);
    return {
      kind: "sight",
      ...(await checking.places.sight(label(name), checking.evidence)),
      ...day(when, checking),
    };
  },
  dates(value, checking) {
    if (/^in (?:\d+|an?) (?:day|week|month)/i.test(value))
      return waitClaim(duration(value, checking), checking.today);
    const dates = readDates(value, checking.today);
    if (dates.spans.length === 0) malformed();
    checkDates(
      value,
      [
        dates.start,
        dates.end,
        dates.month ? `2000-${String(dates.month).padStart(2, "0")}-01` : null,
      ],
      checking,
    );
    // With no figure or month to check, as in "next Friday", English words must be a date themselves.
    const isBare =
      !/\d/.test(value) && !MONTHS.some((month) => value.toLowerCase().includes(month));
    if (
      isBare &&
      checking.evidence.language === "en" &&
      readDates(checking.evidence.quote, checking.today).spans.length === 0
    ) {
      checking.evidence.cannotConfirm(`"${value}"`);
    }
    return datesClaim(dates);
  },
  length: (value, checking) => lengthClaim(duration(value, checking)),
  async lengthen(value, checking) {
    const [name, change] = split(value);
    const stop = change ? await checking.places.known(name, checking.evidence) : undefined;
    if (stop && /rest/i.test(change)) return { kind: "rest_to", stop };
    const { days, nights } = duration((change || name).replace(/^[+-]/, ""), checking);
    return {
      kind: "lengthen",
      days: signOf(change || name) * (nights ?? days),
      ...(stop && { stop }),
    };
  },
  move_dates(value, checking) {
    const { days } = duration(value.replace(/^[+-]/, ""), checking);
    return shiftClaim(signOf(value) * days, value);
  },
  joining(value, checking) {
    const travellers = signOf(value) * count(value, checking, 1, 2);
    return {
      kind: "join",
      travellers,
      notes: assume("Party", `"${checking.evidence.quote}" is counted as ${value}.`),
    };
  },
  rooms: (value, checking) => ({ kind: "rooms", count: count(value, checking, 1) }),
  budget,
  budget_change(value, { evidence }) {
    if (/^none/i.test(value)) return { kind: "lift_budget" };
    const [amount = malformed()] = findAmounts(value);
    evidence.needsFigure(amount.value);
    return {
      kind: "rebudget",
      amount: signOf(value) * amount.value,
      unit: value.includes("%") ? "%" : (amount.currency?.code ?? null),
    };
  },
  budget_excludes: (value) =>
    value
      .split(/, | and /)
      .map((one) => ({ kind: "budget_excludes", cost: choice(one, CostKind.options) })),
  style: (value) => ({ kind: "style", style: choice(value, TravelStyle.options) }),
  restyle(value) {
    if (/^another/i.test(value)) return { kind: "another_stay", stop: null };
    const direction = choice(value.replace(/^hotel /i, ""), ["up", "down"] as const);
    return {
      kind: "restyle",
      step: direction === "up" ? 1 : -1,
      of: /^hotel/i.test(value) ? "hotel_class" : "style",
    };
  },
  hotel_class(value, checking) {
    if (!/\d/.test(value))
      return { kind: "hotel_class", stars: null, style: choice(value, TravelStyle.options) };
    const stars = count(value, checking);
    return { kind: "hotel_class", stars, style: styleOfStars(stars) };
  },
  hotel(value, { evidence }) {
    if (!evidence.has(value)) evidence.cannotConfirm(`the hotel ${label(value)}`);
    return { kind: "stay", name: label(value), stop: null };
  },
  cabin: (value) => ({ kind: "cabin", cabin: choice(value, Cabin.options) }),
  mode: (value) => ({
    kind: "mode",
    mode: choice(value.replace(/^(?:no |hire )+/i, ""), TravelMode.options),
    wanted: !/^no /i.test(value),
    ...(/hire/i.test(value) && { local: true }),
  }),
  booked: (value) =>
    value
      .split(/, | and /)
      .map((one) => ({ kind: "booked", what: choice(one, ["flights", "stays"] as const) })),
  arrival: (value, checking) => ({
    kind: "arrival",
    time: time(value, checking)?.time ?? malformed(),
  }),
  departure: (value, checking) => ({
    kind: "departure",
    time: time(value, checking)?.time ?? malformed(),
  }),
  event(value, checking) {
    const [name, when] = split(value);
    const hour = time(when, checking);
    return {
      kind: "event",
      name: label(name),
      time: hour?.time ?? null,
      stop: null,
      ...day(blank(when, hour ? [hour] : []), checking),
      part: findPart(`${when} ${name}`)?.part ?? null,
    };
  },
  need: (value) => ({ kind: "need", name: label(value) }),
  interest: (value) => ({ kind: "interest", name: label(value) }),
  pace: (value) => ({ kind: "pace", pace: choice(value, Pace.options) }),
  purpose: (value) => ({ kind: "purpose", name: label(value) }),
  light_day: lighten(false),
  free_day: lighten(true),
  section: (value) =>
    section(
      AGENT_ORDER.find((agent) => agent.startsWith(value.toLowerCase().slice(0, 5))) ?? malformed(),
    ),
  wish: (value) => ({ kind: "wish", about: choice(value, ["journey", "stay", "days"] as const) }),
  question: () => ({ kind: "question" }),
  context: () => ({ kind: "context", reason: "The model read it as asking nothing of this trip." }),
};
