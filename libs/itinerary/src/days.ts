import { PartOfDay, type Activity, type Leg, type PlanDay } from "@tripmate/contracts";
import { isWeekend } from "@tripmate/travel/calendar";
import { doorToDoorHours } from "@tripmate/travel/legs";
import type { Wording } from "@tripmate/travel/render/labels";
import { lastOf } from "@tripmate/travel/requirements";
import { closingDaysOf, hoursBeforeLeaving } from "@tripmate/travel/sights";
import { eventActivities, eventsOn, halfLeftBy } from "./fixed-events.ts";
import { LEAST_USEFUL_HOURS } from "./frame.ts";
import { sightsAt, type Trip } from "./trip.ts";
import { bestTime, type FilledDay, hoursOf, isDayTrip, load, type Visit } from "./visit.ts";

const MORNING_HOURS = 3;
const LEAST_FREE_HOURS = 3;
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

/** Where a sight comes in a day, earliest lowest. */
function turn(visit: Visit): number {
  if (/\b(dawn|sunrise)\b/i.test(visit.note ?? "")) return -1;
  if (visit.part === "morning") return -2;
  const turns = ["morning", "any", "meal", "evening"];
  return turns.indexOf(bestTime(visit) ?? (visit.tags[0] === "food" ? "meal" : "any"));
}

/** Early sights first and late ones last; between them, each area's sights together. */
function inVisitingOrder(visits: readonly Visit[]): Visit[] {
  const byTime = visits.toSorted((a, b) => turn(a) - turn(b));
  const position = (visit: Visit): number => {
    const time = bestTime(visit);
    if (time) return time === "morning" ? -1 : byTime.length;
    return byTime.findIndex(
      (other) => other === visit || (visit.area && other.area === visit.area),
    );
  };
  return byTime.toSorted((a, b) => position(a) - position(b));
}

/** A light day is spread over morning and afternoon, unless travel or an event takes one of them. */
function timeOf(
  visit: Visit,
  daytime: readonly Visit[],
  trip: Trip,
  { frame }: FilledDay,
): Activity["time"] {
  if (!daytime.includes(visit)) return "evening";
  if (frame.arrives || visit.part === "afternoon") return "afternoon";
  const halfLeft = halfLeftBy(eventsOn(frame.day, trip));
  if (halfLeft) return visit.part ?? halfLeft;
  const before = load(daytime.slice(0, daytime.indexOf(visit)));
  const noon = frame.leaves ? MORNING_HOURS : Math.min(MORNING_HOURS, load(daytime) / 2);
  const early = before === 0 || before + hoursOf(visit) / 2 <= noon;
  return early || bestTime(visit) === "morning" ? "morning" : "afternoon";
}

/** Without dates, only the travellers can keep clear of a closing day. */
function noteOn(visit: Visit, { frame }: FilledDay): string | null {
  const isUnsaid = frame.date === null && !/\bclosed\b/i.test(visit.note ?? "");
  return [visit.note, isUnsaid && closingDaysOf(visit)].filter(Boolean).join(". ") || null;
}

function sightseeing(trip: Trip, day: FilledDay, voice: Voice): Activity[] {
  const { business } = trip.brief;
  const ordered = inVisitingOrder(day.visits);
  const daytime = ordered.filter(
    (visit) => !business && (day.frame.leaves || bestTime(visit) !== "evening"),
  );
  return ordered.map((visit) => {
    const { name, url, source, hours } = visit;
    const time = timeOf(visit, daytime, trip, day);
    return {
      name,
      kind: "sight",
      note: voice.english ? noteOn(visit, day) : null,
      url,
      source,
      ...(isDayTrip(visit) ? {} : { time }),
      ...(hours === null ? {} : { hours }),
    };
  });
}

function freeTime(trip: Trip, { frame, visits }: FilledDay, voice: Voice): Activity[] {
  if (visits.length > 0 || frame.room < LEAST_FREE_HOURS) return [];
  const place = frame.place.name;
  const known = sightsAt(trip, place).length > 0;
  const note = known
    ? "Nothing is planned: rest, or explore at your own pace"
    : `The guide has no sights for ${place}, so none are suggested`;
  return [plain("free", voice.label("free"), voice.english ? note : null)];
}

function workingHours({ brief }: Trip, { frame }: FilledDay, { label }: Voice): Activity[] {
  if (brief.days > WORKING_WEEK && frame.date && isWeekend(frame.date)) {
    return [plain("free", label("free"))];
  }
  // However long the way home, the last morning is for work, unless a booked departure takes it.
  const departure = lastOf(brief.requirements, "departure");
  const morningIsFree = !departure || hoursBeforeLeaving(departure.time) > 0;
  const lastMorning = frame.day === brief.days && morningIsFree;
  if (frame.room < LEAST_USEFUL_HOURS && !lastMorning) return [];
  const work = plain("work", label("work"));
  if (frame.arrives === frame.leaves) return [work];
  return [{ ...work, time: frame.arrives ? "afternoon" : "morning" }];
}

function titleOf({ frame, visits }: FilledDay): string | undefined {
  const dayTrip = visits.find(isDayTrip);
  if (dayTrip) return dayTrip.name;
  const areas = [...new Set(inVisitingOrder(visits).flatMap(({ area }) => area ?? []))];
  const named = areas.filter((area) => area !== frame.place.name);
  if (named.length > 0) return named.slice(0, 3).join(", ");
  if (frame.arrives === frame.leaves) return undefined;
  return frame.arrives ? "arrival" : "departure";
}

const partNumber = ({ time }: Activity): number => PartOfDay.options.indexOf(time ?? "morning");

export function writeDay(trip: Trip, filled: FilledDay, voice: Voice): PlanDay {
  const { frame } = filled;
  const { business, days } = trip.brief;
  const marker = (shown: boolean, name: "arrive" | "depart"): Activity[] =>
    shown ? [plain("travel", `${voice.label(name)}: ${frame.place.name}`)] : [];
  const doings = [
    ...eventActivities(trip, frame),
    ...(business ? workingHours(trip, filled, voice) : freeTime(trip, filled, voice)),
    ...sightseeing(trip, filled, voice),
  ];
  const isLong = (leg: Leg): boolean => doorToDoorHours(leg) >= LONG_JOURNEY_HOURS;
  const activities = [
    ...(frame.legIn
      ? [
          journey(
            frame.legIn,
            frame.day < days && !isLong(frame.legIn) ? "Then check in" : "",
            voice,
          ),
        ]
      : marker(frame.arrives, "arrive")),
    ...doings.toSorted((a, b) => partNumber(a) - partNumber(b)),
    ...(frame.legHome
      ? [
          journey(
            frame.legHome,
            isLong(frame.legHome) ? "You may get home the next day" : "",
            voice,
          ),
        ]
      : marker(frame.leaves, "depart")),
  ];
  const title = voice.english && !business ? titleOf(filled) : undefined;
  const notes = [...(filled.note ? [filled.note] : []), ...frame.notes];
  return {
    day: frame.day,
    date: frame.date,
    place: frame.place.name,
    activities,
    ...(title ? { title } : {}),
    ...(notes.length > 0 ? { notes } : {}),
  };
}
