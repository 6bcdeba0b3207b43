import type { Activity, Leg, PlanDay } from "@tripmate/contracts";
import { isWeekend } from "@tripmate/travel/calendar";
import { doorToDoorHours } from "@tripmate/travel/legs";
import type { Wording } from "@tripmate/travel/render/labels";
import { listed } from "@tripmate/travel/render/text";
import { sightsAt, type Trip } from "./trip.ts";
import { bestTime, type FilledDay, hoursOf, isDayTrip, load, type Visit } from "./visit.ts";

const MORNING_HOURS = 3;
const LEAST_FREE_HOURS = 3;
const LEAST_WORK_HOURS = 2;
const LONG_JOURNEY_HOURS = 12;
/** A business trip this long has its weekend off. */
const WORKING_WEEK = 5;

/** How a day is put into words. The guide's notes and our own are English, so others omit them. */
export interface Voice extends Wording {
  english: boolean;
}

function plain(kind: Activity["kind"], name: string, note: string | null = null): Activity {
  return { name, kind, note, url: null, source: null };
}

function journey(leg: Leg, then: string, { label, english }: Voice): Activity {
  const hours = Math.round(doorToDoorHours(leg) * 2) / 2;
  const how = leg.mode === "flight" ? "Door to door, airports included" : leg.note;
  const note = english ? [how?.replace(/\.$/, ""), then].filter(Boolean).join(". ") : null;
  const name = `${label(leg.mode)}: ${leg.from} → ${leg.to}`;
  return { ...plain("travel", name, note), hours, source: leg.source };
}

/** Early sights first and late ones last, with each area's sights together. */
function inVisitingOrder(visits: readonly Visit[]): Visit[] {
  const turn = (visit: Visit): number =>
    ({ morning: 0, any: 1, evening: 2 })[bestTime(visit) ?? "any"];
  const byTime = visits.toSorted((a, b) => turn(a) - turn(b));
  const areaTurn = (visit: Visit): number =>
    bestTime(visit) === "evening"
      ? byTime.length
      : byTime.findIndex((other) => other === visit || (visit.area && other.area === visit.area));
  return byTime.toSorted((a, b) => areaTurn(a) - areaTurn(b));
}

function sightseeing({ slot, visits }: FilledDay, business: boolean, voice: Voice): Activity[] {
  const ordered = inVisitingOrder(visits);
  const start = slot.arrives ? MORNING_HOURS : 0;
  return ordered.map((visit, index) => {
    const { name, note, url, source, hours } = visit;
    const midpoint = start + load(ordered.slice(0, index)) + hoursOf(visit) / 2;
    const late = business || (bestTime(visit) === "evening" && !slot.leaves);
    const early = midpoint <= MORNING_HOURS + 0.5 && !slot.arrives;
    const time = late ? "evening" : early ? "morning" : "afternoon";
    return {
      name,
      kind: "sight",
      note: voice.english ? note : null,
      url,
      source,
      ...(isDayTrip(visit) ? {} : { time }),
      ...(hours === null ? {} : { hours }),
    };
  });
}

function freeTime(trip: Trip, { slot, visits }: FilledDay, voice: Voice): Activity[] {
  if (visits.length > 0 || slot.room < LEAST_FREE_HOURS) return [];
  const place = slot.place.name;
  const known = sightsAt(trip, place).length > 0;
  const note = known
    ? "Nothing is planned: rest, wander, or go back to a favourite"
    : `The guide has no sights for ${place}, so none are suggested`;
  return [plain("free", voice.label("free"), voice.english ? note : null)];
}

function workingHours({ brief }: Trip, { slot }: FilledDay, { label }: Voice): Activity[] {
  if (brief.days > WORKING_WEEK && slot.date && isWeekend(slot.date)) {
    return [plain("free", label("free"))];
  }
  // However long the way home, the last morning is there for the work that the trip is for.
  if (slot.room < LEAST_WORK_HOURS && slot.day < brief.days) return [];
  const work = plain("work", label("work"));
  if (slot.arrives === slot.leaves) return [work];
  return [{ ...work, time: slot.arrives ? "afternoon" : "morning" }];
}

function titleOf({ slot, visits }: FilledDay): string | undefined {
  const dayTrip = visits.find(isDayTrip);
  if (dayTrip) return `a day out, ${dayTrip.name}`;
  const areas = [...new Set(inVisitingOrder(visits).flatMap(({ area }) => area ?? []))];
  const named = areas.filter((area) => area !== slot.place.name);
  if (named.length > 0) return listed(named.slice(0, 3));
  if (slot.arrives === slot.leaves) return undefined;
  return slot.arrives ? "arrival" : "departure";
}

export function writeDay(trip: Trip, filled: FilledDay, voice: Voice): PlanDay {
  const { slot } = filled;
  const { business, days } = trip.brief;
  const marker = (shown: boolean, name: "arrive" | "depart"): Activity[] =>
    shown ? [plain("travel", `${voice.label(name)}: ${slot.place.name}`)] : [];
  const longWayHome = slot.legHome && doorToDoorHours(slot.legHome) >= LONG_JOURNEY_HOURS;
  const activities = [
    ...(slot.legIn
      ? [journey(slot.legIn, slot.day < days ? "Then check in" : "", voice)]
      : marker(slot.arrives, "arrive")),
    ...(business ? workingHours(trip, filled, voice) : freeTime(trip, filled, voice)),
    ...sightseeing(filled, business, voice),
    ...(slot.legHome
      ? [journey(slot.legHome, longWayHome ? "You may get home the next day" : "", voice)]
      : marker(slot.leaves, "depart")),
  ];
  const title = filled.title ?? (voice.english && !business ? titleOf(filled) : undefined);
  const notes = [...(filled.note ? [filled.note] : []), ...slot.notes];
  return {
    day: slot.day,
    date: slot.date,
    place: slot.place.name,
    activities,
    ...(title ? { title } : {}),
    ...(notes.length > 0 ? { notes } : {}),
  };
}
