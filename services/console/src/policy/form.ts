// A policy as its form holds it, where every value is the text that was typed.
import { EVERYWHERE_ELSE, MANAGER, type Cabin, type TravelPolicy } from "@tripmate/contracts";

export interface CapsForm {
  everywhere: string;
  places: { place: string; amount: string }[];
}

export interface StageForm {
  name: string;
  above: string;
  goesTo: typeof MANAGER | "people";
  /** One on each line. */
  approvers: string;
  hours: string;
}

export interface PolicyForm {
  currency: string;
  room_per_night: CapsForm;
  meals_per_day: CapsForm;
  cabins: { from_hours: string; highest: Cabin }[];
  rail_under_hours: string;
  advance_days: string;
  blocked_countries: string;
  auto_approve_up_to: string;
  stages: StageForm[];
}

const HOUR_SECONDS = 3600;
const textOf = (value: number | undefined) => value?.toString() ?? "";

function capsFormOf(caps: Record<string, number> = {}): CapsForm {
  const places = Object.entries(caps).filter(([place]) => place !== EVERYWHERE_ELSE);
  return {
    everywhere: textOf(caps[EVERYWHERE_ELSE]),
    places: places.map(([place, amount]) => ({ place, amount: textOf(amount) })),
  };
}

export function formOf(policy: Partial<TravelPolicy>): PolicyForm {
  const { cabins = [], blocked_countries = [], stages = [] } = policy;
  return {
    currency: policy.currency ?? "",
    room_per_night: capsFormOf(policy.room_per_night),
    meals_per_day: capsFormOf(policy.meals_per_day),
    cabins: cabins.map((rule) => ({ ...rule, from_hours: textOf(rule.from_hours) })),
    rail_under_hours: textOf(policy.rail_under_hours),
    advance_days: textOf(policy.advance_days),
    blocked_countries: blocked_countries.join(", "),
    auto_approve_up_to: textOf(policy.auto_approve_up_to),
    stages: stages.map(({ name, above, approvers, timeout_seconds }) => ({
      name,
      above: textOf(above),
      goesTo: approvers === MANAGER ? MANAGER : "people",
      approvers: approvers === MANAGER ? "" : approvers.join("\n"),
      hours: textOf(timeout_seconds && timeout_seconds / HOUR_SECONDS),
    })),
  };
}

const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
/** In much of Europe, "1.500" is fifteen hundred. */
const MAYBE_THOUSANDS = /^[1-9]\d{0,2}\.\d{3}$/;

/** What is not plainly a number is left as text, for the schema to refuse by its field. */
function numberIn(typed: string): number | string | undefined {
  const text = typed.normalize("NFKC").trim();
  if (text === "") return undefined;
  return PLAIN_NUMBER.test(text) && !MAYBE_THOUSANDS.test(text) ? Number(text) : text;
}

const entriesIn = (text: string, separator: RegExp) =>
  text.split(separator).flatMap((entry) => entry.trim() || []);

export const countriesIn = (text: string) => entriesIn(text, /[\n,;]/);

/** With the blank rows left out. */
export function capEntriesOf({ everywhere, places }: CapsForm): [string, string][] {
  const own = places.map(({ place, amount }): [string, string] => [place.trim(), amount]);
  const filled = own.filter(([place, amount]) => place !== "" || amount.trim() !== "");
  return everywhere.trim() === "" ? filled : [[EVERYWHERE_ELSE, everywhere], ...filled];
}

function capsOf(form: CapsForm) {
  const entries = capEntriesOf(form).map(
    ([place, amount]) => [place, numberIn(amount) ?? ""] as const,
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function stageOf({ name, above, goesTo, approvers, hours }: StageForm) {
  const time = numberIn(hours);
  return {
    name,
    above: numberIn(above),
    approvers: goesTo === MANAGER ? MANAGER : entriesIn(approvers, /\n/),
    timeout_seconds: typeof time === "number" ? Math.round(time * HOUR_SECONDS) : time,
  };
}

const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);

/** Not yet checked. */
export function requestOf(form: PolicyForm): unknown {
  return {
    currency: form.currency,
    room_per_night: capsOf(form.room_per_night),
    meals_per_day: capsOf(form.meals_per_day),
    cabins: unlessEmpty(
      form.cabins.map((rule) => ({ ...rule, from_hours: numberIn(rule.from_hours) })),
    ),
    rail_under_hours: numberIn(form.rail_under_hours),
    advance_days: numberIn(form.advance_days),
    blocked_countries: unlessEmpty(countriesIn(form.blocked_countries)),
    auto_approve_up_to: numberIn(form.auto_approve_up_to),
    stages: unlessEmpty(form.stages.map(stageOf)),
  };
}
