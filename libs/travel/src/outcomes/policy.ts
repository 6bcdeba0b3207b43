// Each detail stands by itself, since an approver reads it with no rule beside it.
import type { Activity, Money, PlanDay } from "@tripmate/contracts";
import { daysBetween, formatDate } from "../calendar.ts";
import type { Subject } from "../checks/check.ts";
import { formatMoney, roundMoney } from "../money.ts";
import { capAt, comparablePrice, roomsIn } from "../policy/caps.ts";
import { classesOver, highestCabin, isShortByRail } from "../policy/journeys.ts";
import { trainHoursOn } from "../policy/trains.ts";
import { counted, listed } from "../render/text.ts";
import { cabinName, isBooked, lastOf } from "../requirements.ts";
import { hasNoRate } from "../stay-terms.ts";
import { sum } from "../sum.ts";
import { met, unchecked, unmet, type Judgement, type Judges } from "./judgement.ts";

function written(amount: number, { brief }: Subject): string {
  const currency = brief.policy?.currency ?? brief.currency;
  return formatMoney(roundMoney(amount, currency), currency);
}

/** Costs are in the budget agent's currency, or else in US dollars. */
function priceOf({ amount, currency }: Money, { brief, findings }: Subject): number | null {
  const perUsd = currency === "USD" ? 1 : (findings.budget_agent?.per_usd ?? 1);
  return comparablePrice(amount, { currency, perUsd }, brief);
}

/** A cap that nobody could check is not passed. */
const uncheckable = (what: string, why: string) =>
  unmet(`${what} cannot be checked against the cap, since ${why}.`);

const noRate = ({ brief }: Subject) => `there is no exchange rate for ${brief.policy?.currency}`;

function againstCap(said: string, price: number, cap: number, subject: Subject): Judgement {
  const limit = `the cap of ${written(cap, subject)}`;
  return price > cap
    ? unmet(`${said}, ${written(price - cap, subject)} over ${limit}.`)
    : met(`${said}, within ${limit}.`);
}

const mealsOn = ({ activities }: PlanDay) => activities.filter(({ kind }) => kind === "meal");
const placeOf = (meal: Activity, day: PlanDay) => meal.place ?? day.place;

/** A day of moving on is held to the higher of its two stops' caps. */
function isHeldTo(stop: string, day: PlanDay, { brief }: Subject): boolean {
  const capOf = (place: string) => capAt(place, "meal_cap", brief) ?? Number.MAX_VALUE;
  const places = mealsOn(day).map((meal) => placeOf(meal, day));
  return places.toSorted((a, b) => capOf(b) - capOf(a))[0] === stop;
}

const flightsOf = ({ legs }: Subject) => legs.filter(({ mode }) => mode === "flight");
const hours = (count: number) => `${Number(count.toFixed(1))} h`;

/** With the flight's length unknown, only what the shortest flight is allowed is sure to be. */
function cabinWithoutOrigin({ brief }: Subject): Judgement {
  const asked = lastOf(brief.requirements, "cabin")?.cabin;
  return asked && classesOver(asked, 0, brief) > 0
    ? unmet(`The trip has no origin, so its flight may be too short for ${cabinName(asked)}.`)
    : met("No flight is above its cabin.");
}

type Kinds = "room_cap" | "meal_cap" | "cabin_cap" | "rail" | "notice" | "blocked";

export const POLICY_JUDGES: Judges<Kinds> = {
  room_cap({ stop, amount: cap }, subject) {
    const { plan, brief, findings } = subject;
    const room = `The room in ${stop}`;
    if (isBooked(brief.requirements, "stays")) {
      return unchecked(`${room} is booked already, so its price is not checked.`);
    }
    if (!findings.hotel_agent) return uncheckable(room, "no stay was looked for");
    const stay = plan.stays.find(({ place }) => place === stop);
    if (!stay) return met(`No night is spent in ${stop}.`);
    if (!stay.cost) return uncheckable(room, "it has no price");
    const nightly = stay.cost.amount / stay.nights / roomsIn(stay, brief);
    const price = priceOf({ ...stay.cost, amount: nightly }, subject);
    if (price === null) return uncheckable(room, noRate(subject));
    if (price <= cap && hasNoRate(stay, brief)) {
      return uncheckable(room, `no source gives the rate of ${stay.name}`);
    }
    const about = stay.option_id && stay.price ? "" : "about ";
    return againstCap(`${room} is ${about}${written(price, subject)} a night`, price, cap, subject);
  },

  meal_cap({ stop, amount: cap }, subject) {
    const { plan, brief } = subject;
    const meals = `Meals in ${stop}`;
    const days = plan.days.filter((day) => isHeldTo(stop, day, subject)).map(mealsOn);
    const [first] = days.flat();
    if (!first) return met(`No day's meals count against the cap for ${stop}.`);
    if (!first.cost || days.flat().some(({ cost }) => !cost)) {
      return uncheckable(meals, "they have no price");
    }
    const dearest = Math.max(...days.map((day) => sum(day.map(({ cost }) => cost?.amount ?? 0))));
    const price = priceOf({ ...first.cost, amount: dearest / brief.travellers }, subject);
    if (price === null) return uncheckable(meals, noRate(subject));
    const said = `${meals} come to ${written(price, subject)} a person on the dearest day`;
    return againstCap(said, price, cap, subject);
  },

  cabin_cap(_, subject) {
    const { brief } = subject;
    const flights = flightsOf(subject);
    const faults = flights.flatMap(({ from, to, cabin, hours: length }) => {
      const highest = highestCabin(length, brief);
      if (!cabin || !highest || classesOver(cabin, length, brief) === 0) return [];
      const allowed = `a flight of ${hours(length)} is allowed ${cabinName(highest)}`;
      return `${from} to ${to} is in ${cabinName(cabin)}, where ${allowed}.`;
    });
    if (faults.length > 0) return unmet(faults.join(" "));
    if (isBooked(brief.requirements, "flights")) {
      return unchecked("The flights are booked already, so their cabin is not checked.");
    }
    if (!brief.origin) return cabinWithoutOrigin(subject);
    return met(flights.length > 0 ? "No flight is above its cabin." : "The plan has no flight.");
  },

  rail({ under_hours }, subject) {
    const faults = flightsOf(subject).flatMap((leg) => {
      const byTrain = trainHoursOn(leg, subject);
      if (byTrain === undefined || !isShortByRail(byTrain, subject.brief)) return [];
      const rule = `journeys under ${under_hours} h are to be by rail`;
      return `${leg.from} to ${leg.to} is flown, but the train takes ${hours(byTrain)} and ${rule}.`;
    });
    if (faults.length > 0) return unmet(faults.join(" "));
    if (!subject.brief.origin) {
      return unchecked("The trip has no origin, so the journey there is not checked for rail.");
    }
    return met(`Nothing is flown that takes under ${under_hours} h by train.`);
  },

  notice({ days }, { brief: { start_date }, today }) {
    const notice = `the notice of ${counted(days, "day")}`;
    if (!start_date) return unchecked(`The trip has no dates, so ${notice} is not checked.`);
    const given = daysBetween(today, start_date);
    const starts = `The trip starts on ${formatDate(start_date)}`;
    return given < days
      ? unmet(`${starts}, ${counted(days - given, "day")} too soon for ${notice}.`)
      : met(`${starts}, which keeps to ${notice}.`);
  },

  blocked({ countries }, { brief }) {
    const places = brief.stops.map(({ place }) => place);
    const names = places
      .filter(({ country }) => countries.includes(country))
      .map(({ country_name }) => country_name);
    if (names.length === 0) return met("No stop is in a blocked country.");
    return unmet(`Travel to ${listed([...new Set(names)])} is not allowed.`);
  },
};
