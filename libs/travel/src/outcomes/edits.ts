// Holds what was changed by hand against the plan. A part that has left the trip asks nothing of it.
import type { Requirement, RequirementOf } from "@tripmate/contracts";
import type { Subject } from "../checks/check.ts";
import { dayOfMove, isByHand, isJourneyPicked, pickedStay } from "../edits/in-force.ts";
import { activitiesIn } from "../edits/parts.ts";
import { counted } from "../render/text.ts";
import { closingDaysOf, DAY_TRIP_HOURS, isClosedOn } from "../sights.ts";
import { openOn } from "../spans.ts";
import { met, metIf, unmet, type Judgement } from "./judgement.ts";

const setAside = (detail: string): Judgement => ({ status: "set_aside", detail });

export function judgeJourney(picked: RequirementOf<"journey">, { legs }: Subject): Judgement {
  const leg = legs.find(({ from, to }) => from === picked.from && to === picked.to);
  if (!leg) return setAside("The trip no longer has this journey.");
  if (isJourneyPicked(leg, picked)) {
    return met(`It leaves on day ${leg.departs_day ?? leg.day} at ${leg.departs ?? ""}.`);
  }
  return unmet(`It cannot be had on day ${leg.day}, so the plan has ${leg.name ?? "an estimate"}.`);
}

function judgeStay(picked: RequirementOf<"stay">, place: string, { plan, brief }: Subject) {
  const stay = plan.stays.find((one) => one.place === place);
  if (!stay) return setAside(`No night is spent in ${place}.`);
  if (!pickedStay(place, brief)) return setAside(`Replaced by ${stay.name}.`);
  if (stay.name === picked.name && (stay.option_id || !picked.option_id)) {
    return met(`It is the stay in ${place}.`);
  }
  return unmet(`It is not on offer for these nights, so the plan has ${stay.name}.`);
}

function whyNotOn(day: number, move: RequirementOf<"sight">, { plan, findings }: Subject): string {
  const found = findings.itinerary_agent?.places.find(({ place }) => place === move.at?.stop);
  const sight = found?.sights.find(({ name }) => name === move.name);
  const hours = openOn(sight?.offer?.open, day);
  if (hours?.length === 0) return `It is closed on day ${day}.`;
  if (!hours && sight && isClosedOn(plan.days[day - 1]?.date ?? null, sight)) {
    return `${closingDaysOf(sight) ?? ""}, so not on day ${day}.`;
  }
  if ((sight?.hours ?? 0) >= DAY_TRIP_HOURS) {
    return `It takes a whole day, and day ${day} is not free for it.`;
  }
  return `Day ${day} has no room for it${move.part ? ` in the ${move.part}` : ""}.`;
}

function judgeMove(move: RequirementOf<"sight">, place: string, subject: Subject): Judgement {
  const day = dayOfMove(move, subject.brief);
  const sight = activitiesIn(subject.plan).find(
    (one) => one.kind === "sight" && one.name === move.name && one.place === place,
  );
  const where = sight ? `It is on day ${sight.day} at ${sight.start ?? ""}` : "It is not planned";
  if (day === null) return setAside(`The time in ${place} is now too short. ${where}.`);
  const isInItsPart = !move.part || (sight?.time ?? move.part) === move.part;
  if (sight?.day !== day || !isInItsPart) return unmet(`${whyNotOn(day, move, subject)} ${where}.`);
  return met(day === move.day ? `${where}.` : `${where}, which is the same day in ${place}.`);
}

function judgeRemoval(name: string, place: string, { plan }: Subject): Judgement {
  const left = activitiesIn(plan).find((one) => one.name === name && one.place === place);
  return left ? unmet(`It is on day ${left.day}.`) : met("It is not in the plan.");
}

function judgeNights(asked: RequirementOf<"stop">, place: string, subject: Subject) {
  const { plan, brief } = subject;
  const stop = brief.stops.find((one) => one.place.name === place);
  if (!asked.stay || !stop) return null;
  const { count, on_the_way = 0 } = asked.stay;
  const early = stop.first_day === 1 ? (brief.days_early ?? 0) : 0;
  const nights = plan.stays.find((stay) => stay.place === place)?.nights ?? stop.nights;
  const days = `Days ${stop.first_day} to ${stop.first_day + stop.nights}`;
  const before = stop.nights > nights ? `, after ${stop.nights - nights} on the way` : "";
  return metIf(
    nights === count + early - on_the_way,
    `${days}, with ${counted(nights, "night")}${before}.`,
  );
}

/** Null for a requirement that is judged like any other of its kind. */
export function judgeEdit(one: Requirement, subject: Subject): Judgement | null {
  if (!isByHand(one)) return null;
  function atStop(place: string | null | undefined, judge: (place: string) => Judgement | null) {
    if (!place) return null;
    const isOnRoute = subject.brief.stops.some((stop) => stop.place.name === place);
    return isOnRoute ? judge(place) : setAside(`${place} is no longer on the route.`);
  }
  switch (one.kind) {
    case "stay":
      return atStop(one.stop, (place) => judgeStay(one, place, subject));
    case "sight":
      return atStop(one.at?.stop, (place) => judgeMove(one, place, subject));
    case "avoid":
      return atStop(one.stop, (place) => judgeRemoval(one.name, place, subject));
    case "stop":
      return atStop(one.place?.name, (place) => judgeNights(one, place, subject));
    default:
      return null;
  }
}
