import type { Stay } from "@tripmate/contracts";
import { wayOf } from "../journey-times.ts";
import { partyOf } from "../party.ts";
import { offersWithinPolicy } from "../policy/trains.ts";
import { counted } from "../render/text.ts";
import { ruleAgainstChildren } from "../stay-terms.ts";
import type { Rule, Subject } from "./check.ts";

function termsBroken(stay: Stay, { brief }: Subject): string[] {
  const { name, nights, min_nights = 0, sleeps, units = 0, forbids } = stay;
  const beds = units * (sleeps ?? Infinity);
  const rule = ruleAgainstChildren(partyOf(brief), forbids);
  const problems = [
    min_nights > nights &&
      `${name} asks for at least ${min_nights} nights, ${min_nights - nights} more than the plan has.`,
    beds < brief.travellers &&
      `${name} sleeps ${beds} in ${counted(units, "room")}, ${brief.travellers - beds} too few.`,
    rule && `${name} forbids ${rule}.`,
  ];
  return problems.filter((problem) => typeof problem === "string");
}

function journeyProblems(subject: Subject): string[] {
  const { legs } = subject;
  const byOwnCar = legs.filter((leg) => leg.option_id && wayOf(leg) === "car");
  const leavesCar = byOwnCar.length > 0 && byOwnCar.length < legs.length;
  return [
    ...(leavesCar ? ["The travellers' own car is used for some legs and not for others."] : []),
    ...legs
      .filter((leg) => !leg.option_id && offersWithinPolicy(leg, subject).length > 0)
      .map(
        ({ from, to }) =>
          `No journey on offer from ${from} to ${to} fits the request, so the plan has an estimated one.`,
      ),
  ];
}

function repeatedRestaurants({ plan }: Subject): string[] {
  const seen = new Map<string, number>();
  return plan.days.flatMap(({ day, activities }) =>
    activities.flatMap(({ kind, option_id, name }) => {
      if (kind !== "meal" || !option_id) return [];
      const earlier = seen.get(`${option_id} ${name}`);
      seen.set(`${option_id} ${name}`, day);
      return earlier ? `${name} is on day ${earlier} and again on day ${day}.` : [];
    }),
  );
}

/** The suppliers' own terms, which no request needs to state. Absent when nothing was offered. */
export const optionsFit: Rule = (subject) => {
  const { plan, legs } = subject;
  const problems = [
    ...journeyProblems(subject),
    ...plan.stays.flatMap((stay) => termsBroken(stay, subject)),
    ...repeatedRestaurants(subject),
  ];
  const parts = [...legs, ...plan.stays, ...plan.days.flatMap(({ activities }) => activities)];
  if (problems.length === 0 && !parts.some(({ option_id }) => option_id)) return null;
  return { problems, passed: "What was chosen from suppliers keeps to their terms." };
};
