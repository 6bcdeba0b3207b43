import type { Plan, PlanDay, Prose } from "@tripmate/contracts";
import { findNamed, mentions } from "@tripmate/travel/names";
import { isClosedOn, sightsOn } from "@tripmate/travel/sights";
import { assemble } from "./assemble.ts";
import { frameDays, type DayFrame } from "./frame.ts";
import { sentencesOf, trustedProse } from "./prose.ts";
import { fillDays } from "./schedule.ts";
import { tasteOf, type Taste } from "./taste.ts";
import { sightsAt, type Trip } from "./trip.ts";
import { fits, unverifiedVisit, type FilledDay, type Visit } from "./visit.ts";
import { honourWishes } from "./wishes.ts";

function namesIn({ days, stays }: Plan): string[] {
  const sights = days.flatMap(sightsOn);
  return [...days.map(({ place }) => place), ...[...stays, ...sights].map(({ name }) => name)];
}

/** Pairs a day with the one in the same position at the same stop. */
function counterpart(frame: DayFrame, frames: readonly DayFrame[], oldFrames: readonly DayFrame[]) {
  const atSameStop = ({ place }: DayFrame): boolean => place.name === frame.place.name;
  return oldFrames.filter(atSameStop)[frames.filter(atSameStop).indexOf(frame)];
}

function visitsOf(trip: Trip, day: PlanDay): Visit[] {
  const known = sightsAt(trip, day.place);
  return sightsOn(day).map(
    ({ name, source }) => (source && findNamed(known, name)) ?? unverifiedVisit(name),
  );
}

function leastWanted(visits: readonly Visit[], { wanted }: Taste): number {
  return visits.findLastIndex(({ name }) => !wanted.some((wish) => mentions(name, wish)));
}

/** The draft's days on the amended trip. Only a day that is new, roomier or bereft is refilled. */
function carryDays(trip: Trip, before: Trip, draft: Plan): FilledDay[] {
  const taste = tasteOf(trip);
  const oldTaste = tasteOf(before);
  const frames = frameDays(trip, taste.hoursPerDay);
  const oldFrames = frameDays(before, oldTaste.hoursPerDay);
  const newInterests = taste.liked.some((tag) => !oldTaste.liked.includes(tag));
  const startAfresh = newInterests || trip.brief.business !== before.brief.business;
  const open: FilledDay[] = [];

  const days = frames.map((frame): FilledDay => {
    const oldFrame = startAfresh ? undefined : counterpart(frame, frames, oldFrames);
    const old = draft.days.find(({ day }) => day === oldFrame?.day);
    const had = old ? visitsOf(trip, old) : [];
    const visits = had.filter(
      (visit) => (!taste.avoids(visit) || oldTaste.avoids(visit)) && !isClosedOn(frame.date, visit),
    );
    const bereft = visits.length < had.length;
    while (frame.room < (oldFrame?.room ?? 0) && !fits(frame, visits)) {
      visits.splice(leastWanted(visits, taste), 1);
    }
    const intact =
      oldFrame !== undefined && frame.room <= oldFrame.room && visits.length === had.length;
    const note = intact ? old?.notes?.find((text) => !oldFrame.notes.includes(text)) : undefined;
    const day = { frame, visits, note };
    if (!oldFrame || frame.room > oldFrame.room || bereft || (!intact && visits.length === 0)) {
      open.push(day);
    }
    return day;
  });
  honourWishes(trip, taste, days);
  fillDays(trip, taste, days, open);
  return days;
}

/** Redraws a draft with no model call, keeping whatever the feedback does not touch. */
export function carryOver(trip: Trip, before: Trip, draft: Plan): { plan: Plan; prose?: Prose } {
  const days = carryDays(trip, before, draft);
  const written = trip.findings.itinerary_agent?.prose;
  if (!written) return { plan: assemble(trip, days) };

  const remaining = namesIn(assemble(trip, days));
  const gone = namesIn(draft).filter((name) => !remaining.includes(name));
  const resized =
    trip.brief.days !== before.brief.days || trip.brief.travellers !== before.brief.travellers;
  const stillTrue = (text: string): string =>
    sentencesOf(text)
      .filter((sentence) => !gone.some((name) => mentions(sentence, name)))
      .filter((sentence) => !(resized && /\d|\b(days?|weeks?|nights?)\b/i.test(sentence)))
      .join("");
  const { title, summary, tips } = written;
  const kept = { title: stillTrue(title), summary: stillTrue(summary), tips: tips.map(stillTrue) };
  const prose = trustedProse(kept, trip);
  const edited = days.map((day) => ({ ...day, note: day.note && stillTrue(day.note) }));
  return { plan: assemble(trip, edited, prose), prose };
}
