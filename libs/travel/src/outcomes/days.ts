import type { Activity, PlanDay, RequirementOf } from "@tripmate/contracts";
import type { Subject } from "../checks/check.ts";
import { momentOf, timeAt } from "../clock.ts";
import { dayOfEvent, eventTitle } from "../events.ts";
import { describes, isStrenuous, LIMITED_MOBILITY, NEGATED, tagsIn } from "../interests.ts";
import { timesOf } from "../journey-times.ts";
import { findNamed, mentions, nameKey, sameName } from "../names.ts";
import { counted, listed } from "../render/text.ts";
import { allOf, lastOf } from "../requirements.ts";
import { closingDaysOf, isClosedOn, sightHours, sightsOn } from "../sights.ts";
import { isRestaurantMeant } from "../stay-terms.ts";
import { daysAt } from "./route.ts";
import { met, metIf, unchecked, unmet, type Judges, type Judgement } from "./judgement.ts";

const RELAXED_HOURS = 6;
const EXAMPLES = 3;
/** The least time between a booked arrival or departure and an event. */
const EVENT_MARGIN_MINUTES = 60;

const knownSights = ({ findings }: Subject) =>
  (findings.itinerary_agent?.places ?? []).flatMap(({ sights }) => sights);

/** The plan's sights, with the guide's tags. */
function plannedSights(subject: Subject) {
  const known = knownSights(subject);
  return subject.plan.days.flatMap((day) =>
    sightsOn(day).map((sight) => {
      const { tags = [], step_free } = findNamed(known, sight.name) ?? {};
      return { ...sight, day: day.day, tags, step_free };
    }),
  );
}

const namesOf = (found: readonly { name: string }[]) =>
  listed(found.slice(0, EXAMPLES).map(({ name }) => name));

/** A sight that was asked for by name is an exception to its kind: "no museums but the Louvre". */
function unaskedSights(subject: Subject) {
  const asked = allOf(subject.brief.requirements, "sight");
  return plannedSights(subject).filter(
    (sight) => !asked.some(({ name }) => mentions(sight.name, name)),
  );
}

function absenceOf(name: string, subject: Subject, asStay = false): Judgement {
  const stays = subject.plan.stays.filter((stay) => mentions(stay.name, name));
  const isStay =
    asStay || subject.findings.hotel_agent?.options.some((option) => option.name === name);
  const sights = isStay ? [] : unaskedSights(subject).filter((sight) => describes(name, sight));
  const meals = subject.plan.days
    .flatMap(({ activities }) => activities)
    .filter((one) => one.meal && one.option_id && isRestaurantMeant(name, one));
  const found = [...sights, ...stays, ...meals];
  return found.length > 0
    ? unmet(`The plan has ${namesOf(found)}.`)
    : met("It is not in the plan.");
}

function withinHours(day: PlanDay | undefined, most: number): Judgement {
  if (!day) return unmet("The trip has no such day.");
  const hours = sightHours(day);
  const sights = hours === 0 ? "no sights" : `${counted(hours, "hour")} of sights`;
  return metIf(hours <= most, `Day ${day.day} has ${sights}.`);
}

function attendance(event: RequirementOf<"event">, subject: Subject): Judgement {
  const { plan, brief, legs } = subject;
  const day = plan.days.find((one) => one.day === dayOfEvent(event, brief));
  const own = day?.activities.find(({ name }) => name === eventTitle(event));
  if (!day || !own?.start) return unmet("It falls outside the trip's days.");
  if (event.stop && !sameName(event.stop, day.place)) {
    return unmet(`Day ${day.day} is spent in ${day.place}.`);
  }
  const kept = `It is on day ${day.day} at ${own.start}`;
  const rival = day.activities.find(
    ({ fixed, name, start }) => fixed && name !== own.name && start === own.start,
  );
  if (rival) return unmet(`${kept}, at the same time as: ${rival.name}.`);

  const starts = momentOf(day.day, own.start);
  const landing = lastOf(brief.requirements, "arrival");
  if (landing && momentOf(1, landing.time) + EVENT_MARGIN_MINUTES > starts) {
    return unmet(`${kept}, with arrival at ${landing.time}.`);
  }
  const leaving = lastOf(brief.requirements, "departure");
  if (leaving && starts + EVENT_MARGIN_MINUTES > momentOf(brief.days, leaving.time)) {
    return unmet(`${kept}, and the departure is at ${leaving.time}.`);
  }
  const legOut = legs.find(({ from }) => from === day.place);
  if (((legOut && timesOf(legOut))?.setsOff ?? Infinity) <= starts) {
    return unmet(`${kept}, and by then the journey to ${legOut?.to ?? "the next stop"} has begun.`);
  }
  const leg = legs.find(({ to }) => to === day.place);
  const times = leg && timesOf(leg);
  if (!times) return met(`${kept}.`);
  if (times.ready > starts) {
    const late = counted(times.ready - starts, "minute");
    return unmet(
      `The journey from ${leg.from} ends ${late} too late for it. Arrive a day earlier.`,
    );
  }
  return met(
    leg.day === day.day ? `${kept}. Leave ${leg.from} by ${timeAt(times.setsOff)}.` : `${kept}.`,
  );
}

/** Holds a booked time against what is planned at the stop on its day. */
function keepsClear(
  day: PlanDay | undefined,
  isClear: (activity: Activity) => boolean,
  detail: string,
) {
  const clash = day?.activities.find(
    (activity) =>
      activity.kind !== "travel" && !activity.fixed && !activity.place && !isClear(activity),
  );
  return clash ? unmet(`${clash.name} is planned at ${clash.start ?? "no time"}.`) : met(detail);
}

type Kinds =
  | "sight"
  | "avoid"
  | "interest"
  | "need"
  | "pace"
  | "light_day"
  | "arrival"
  | "departure"
  | "event"
  | "purpose";

export const DAY_JUDGES: Judges<Kinds> = {
  sight({ name, town, day, part }, subject) {
    const planned = plannedSights(subject);
    const sight = findNamed(planned, name) ?? planned.find((other) => mentions(name, other.name));
    if (!sight) {
      const known = findNamed(knownSights(subject), name);
      if (town && !known) return unmet(`It is in ${town.name}, which is not on the route.`);
      const days = subject.plan.days.filter((one) => (day ?? one.day) === one.day);
      const isShut = known && days.some(({ date }) => isClosedOn(date, known));
      return unmet(
        isShut
          ? `${closingDaysOf(known) ?? ""}, and no other day can take it.`
          : "No day has time for it.",
      );
    }
    const when = `It is on day ${sight.day}${part && sight.time ? `, in the ${sight.time}` : ""}.`;
    if ((day ?? sight.day) !== sight.day || (part && (sight.time ?? part) !== part)) {
      return unmet(when);
    }
    return sight.source ? met(when) : unchecked(`${when} No source confirms that it is there.`);
  },

  avoid({ name, place, as_stay }, subject) {
    if (!place) return absenceOf(name, subject, as_stay);
    return daysAt(place, subject).length > 0
      ? unmet(`The plan stops in ${name}.`)
      : met("It is not on the route.");
  },

  interest({ name }, subject) {
    if (NEGATED.test(nameKey(name))) return absenceOf(nameKey(name).replace(NEGATED, ""), subject);
    const suits = ({ tags }: { tags: string[] }) => tagsIn(name).some((tag) => tags.includes(tag));
    const planned = plannedSights(subject).filter(suits);
    if (planned.length > 0) return met(`The plan has ${namesOf(planned)}.`);
    return knownSights(subject).some(suits)
      ? unmet("The guide has something for this, but no day has time for it.")
      : unchecked("The guide lists nothing for this on the route.");
  },

  need({ name }, subject) {
    if (!LIMITED_MOBILITY.test(nameKey(name))) {
      return unchecked("No source says which places cater for this.");
    }
    const climbs = unaskedSights(subject).filter(isStrenuous);
    if (climbs.length > 0) return unmet(`The plan has ${namesOf(climbs)}.`);
    const planned = plannedSights(subject);
    const known = planned.filter(({ step_free }) => step_free).length;
    return unchecked(
      `Hikes and climbs are left out. The guide knows ${known} of the ${counted(planned.length, "sight")} ` +
        "as step-free, and nothing of stays or transport.",
    );
  },

  pace({ pace }, { plan }) {
    // A day trip is one outing, however long.
    const hours = Math.max(
      0,
      ...plan.days.filter((day) => sightsOn(day).length > 1).map(sightHours),
    );
    const detail = `A day in town has at most ${counted(hours, "hour")} of sights.`;
    const isRelaxed = hours <= RELAXED_HOURS;
    return metIf(pace === "relaxed" ? isRelaxed : !isRelaxed, detail);
  },

  light_day: ({ day, hours }, { plan }) => withinHours(plan.days[day - 1], hours),
  arrival: ({ time }, { plan }) =>
    keepsClear(
      plan.days[0],
      ({ start = "" }) => start > time,
      `The first day starts after the arrival at ${time}.`,
    ),
  departure: ({ time }, { plan }) =>
    keepsClear(
      plan.days.at(-1),
      ({ end = time }) => end < time,
      `The last day ends before the departure at ${time}.`,
    ),
  event: attendance,

  purpose(_, { plan }) {
    const works = plan.days.some(({ activities }) =>
      activities.some(({ kind }) => kind === "work"),
    );
    return works
      ? met("The days are kept for work.")
      : { status: "set_aside", detail: "It is the reason for the trip." };
  },
};
