// Turns each kind of mark into claims.
import { Cabin, CostKind, Pace, TravelMode, TravelStyle } from "@tripmate/contracts";
import { findAmounts } from "@tripmate/travel/parse/amounts";
import { blank } from "@tripmate/travel/parse/text";
import { assume } from "../assumptions.ts";
import { lengthClaim, shiftClaim, stayOf } from "../figures.ts";
import { styleOfStars } from "../rules/vocabulary.ts";
import { section, type Claim } from "../statement.ts";
import { findPart } from "../when.ts";
import {
  checkBudget,
  checkCount,
  checkDates,
  checkDay,
  checkDuration,
  checkTime,
  type Checking,
} from "./figure-checks.ts";
import type { PartyKind } from "./party.ts";
import type { Mark, MarkKind } from "./question.ts";
import { checkAllowances, checkCuisines, checkRoomType, checkWaiver } from "./stay-and-food.ts";
import { choice, itemsIn, label, malformed, signOf, split } from "./values.ts";

type Check = (value: string, checking: Checking) => Claim | Claim[] | Promise<Claim | Claim[]>;

const lighten =
  (wholly: boolean): Check =>
  (value, checking) => ({
    kind: "lighten",
    when: checkDay(value, checking).when ?? malformed(),
    wholly,
  });

const CHECKS: Record<Exclude<MarkKind, PartyKind>, Check> = {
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
    return { kind: "stop", name: place.name, place, stay: stayOf(checkDuration(length, checking)) };
  },
  async order(value, { places, evidence }) {
    if (/^reverse/i.test(value)) return { kind: "reverse" };
    const [anchor, name] = split(value);
    const names: string[] = [];
    for (const one of (name || value).split(">")) {
      names.push((await places.known(one, evidence)).name);
    }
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
      ...checkDay(when, checking),
    };
  },
  dates: checkDates,
  length: (value, checking) => lengthClaim(checkDuration(value, checking)),
  async lengthen(value, checking) {
    const [subject, said] = split(value);
    const stop = said ? await checking.places.known(subject, checking.evidence) : undefined;
    if (stop && /rest/i.test(said)) return { kind: "rest_to", stop };
    const change = said || subject;
    const { days, nights } = checkDuration(change.replace(/^[+-]/, ""), checking);
    return { kind: "lengthen", days: signOf(change) * (nights ?? days), ...(stop && { stop }) };
  },
  move_dates(value, checking) {
    const { days } = checkDuration(value.replace(/^[+-]/, ""), checking);
    return shiftClaim(signOf(value) * days, value);
  },
  joining(value, checking) {
    const travellers = signOf(value) * checkCount(value, checking, 1, 2);
    return {
      kind: "join",
      travellers,
      notes: assume("Party", `"${checking.evidence.quote}" is counted as ${value}.`),
    };
  },
  rooms: (value, checking) => ({ kind: "rooms", count: checkCount(value, checking, 1) }),
  budget: checkBudget,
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
    itemsIn(value).map((one) => ({ kind: "budget_excludes", cost: choice(one, CostKind.options) })),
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
    if (!/\d/.test(value)) {
      return { kind: "hotel_class", stars: null, style: choice(value, TravelStyle.options) };
    }
    const stars = checkCount(value, checking);
    return { kind: "hotel_class", stars, style: styleOfStars(stars) };
  },
  hotel(value, { evidence }) {
    if (!evidence.has(value)) evidence.cannotConfirm(`the hotel ${label(value)}`);
    return { kind: "stay", name: label(value), stop: null };
  },
  room_type: checkRoomType,
  must_allow: checkAllowances,
  cuisine: checkCuisines,
  waive: checkWaiver,
  cabin: (value) => ({ kind: "cabin", cabin: choice(value, Cabin.options) }),
  mode: (value) => ({
    kind: "mode",
    mode: choice(value.replace(/^(?:no |hire )+/i, ""), TravelMode.options),
    wanted: !/^no /i.test(value),
    ...(/hire/i.test(value) && { local: true }),
  }),
  booked: (value) =>
    itemsIn(value).map((one) => ({
      kind: "booked",
      what: choice(one, ["flights", "stays"] as const),
    })),
  arrival: (value, checking) => ({
    kind: "arrival",
    time: checkTime(value, checking)?.time ?? malformed(),
  }),
  departure: (value, checking) => ({
    kind: "departure",
    time: checkTime(value, checking)?.time ?? malformed(),
  }),
  event(value, checking) {
    const [name, when] = split(value);
    const hour = checkTime(when, checking);
    return {
      kind: "event",
      name: label(name),
      time: hour?.time ?? null,
      stop: null,
      ...checkDay(blank(when, hour ? [hour] : []), checking),
      part: findPart(`${when} ${name}`)?.part ?? null,
    };
  },
  need: (value) => ({ kind: "need", name: label(value) }),
  interest: (value) => ({ kind: "interest", name: label(value) }),
  pace: (value) => ({ kind: "pace", pace: choice(value, Pace.options) }),
  purpose: (value) => ({ kind: "purpose", name: label(value) }),
  light_day: lighten(false),
  free_day: lighten(true),
  section(value, { agents }) {
    const written = value.toLowerCase();
    const meant = agents.find((agent) => agent.startsWith(written.slice(0, 5)));
    return section(agents.includes(written) ? written : (meant ?? malformed()));
  },
  wish: (value) => ({ kind: "wish", about: choice(value, ["journey", "stay", "days"] as const) }),
  question: () => ({ kind: "question" }),
  context: () => ({
    kind: "context",
    reason: "The planner read it as asking nothing of this trip.",
  }),
};

/** Throws `Unfounded` for a mark that its quote does not bear out, or of an unknown kind. */
export async function claimsOf({ kind, value }: Mark, checking: Checking): Promise<Claim[]> {
  const [, check] = Object.entries(CHECKS).find(([name]) => name === kind) ?? malformed();
  return [await check(value.trim(), checking)].flat();
}
