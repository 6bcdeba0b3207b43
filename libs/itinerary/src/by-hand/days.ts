// A draft's days on the edited trip. Only what other nights or other dates leave open is planned anew.
import { isRemoved } from "@tripmate/travel/edits/in-force";
import { sightsOn } from "@tripmate/travel/sights";
import { likelyLegs } from "../choosing/index.ts";
import type { Kept } from "../choosing/kept.ts";
import { asVisits, counterpart, draftedLegs, modelNoteOf, visitsOf } from "../drafted-days.ts";
import { frameDays, frameLastHours, type DayFrame } from "../frame.ts";
import type { Redrawing } from "../redraw.ts";
import { fillDays } from "../schedule.ts";
import { tasteOf } from "../taste.ts";
import type { Trip } from "../trip.ts";
import { isShut, type FilledDay, type Visit } from "../visit.ts";
import { honourWords, rehouse, trade } from "../wishes.ts";

export interface CarriedDay extends FilledDay {
  /** What the draft had for it. A new day has no frame there. */
  drafted: { frame: DayFrame | undefined; visits: readonly Visit[] };
}

export interface CarriedDays {
  days: CarriedDay[];
  lastHours: CarriedDay[];
}

/** Days are filled as if nothing new were removed, so that a removal leaves a gap and no other choice. */
function withoutNewRemovals({ before, after }: Redrawing): Trip {
  const requirements = after.brief.requirements.filter(
    (one) => one.kind !== "avoid" || !one.stop || isRemoved(one.name, one.stop, before.brief),
  );
  return { ...after, brief: { ...after.brief, requirements } };
}

/** New dates may put a sight on a day when it is closed. Gives the days that have lost one. */
function avoidClosingDays(days: readonly CarriedDay[]): CarriedDay[] {
  return days.filter((day) => {
    const shut = day.visits.filter((visit) => isShut(day.frame, visit));
    if (shut.length === 0) return false;
    const others = days.filter((other) => other !== day && other.frame.place === day.frame.place);
    if (others.some((other) => trade(day, other, () => false))) return false;
    day.visits = day.visits.filter((visit) => !shut.includes(visit));
    rehouse(shut, others);
    return true;
  });
}

function readBack(trip: Trip, { before, draft }: Redrawing, kept: Kept): CarriedDays {
  const { hoursPerDay } = tasteOf(trip);
  const [legs, oldLegs] = [likelyLegs(trip, kept), draftedLegs(before, draft)];
  const frames = frameDays(trip, legs, hoursPerDay);
  const oldFrames = frameDays(before, oldLegs, hoursPerDay);
  const days = frames.map((frame) => {
    const oldFrame = counterpart(frame, frames, oldFrames);
    const old = draft.days.find(({ day }) => day === oldFrame?.day);
    const visits = old ? visitsOf(trip, old) : [];
    const drafted = { frame: oldFrame, visits };
    return { frame, visits: [...visits], note: modelNoteOf(old, oldFrame), drafted };
  });

  const oldLastHours = frameLastHours(before, oldLegs, hoursPerDay);
  const lastHours = frameLastHours(trip, legs, hoursPerDay).map((frame) => {
    const { name } = frame.place;
    const sights = draft.days.flatMap(sightsOn).filter(({ place }) => place === name);
    const visits = asVisits(trip, name, sights);
    const drafted = { frame: oldLastHours.find(({ place }) => place.name === name), visits };
    return { frame, visits: visits.filter((visit) => !isShut(frame, visit)), drafted };
  });
  return { days, lastHours };
}

export function carryEditedDays(redrawing: Redrawing, kept: Kept): CarriedDays {
  const { before, after } = redrawing;
  const trip = withoutNewRemovals(redrawing);
  const taste = tasteOf(trip);
  const { days, lastHours } = readBack(trip, redrawing, kept);
  const daysAt = ({ brief }: Trip, { place }: DayFrame) =>
    brief.stops.find((stop) => stop.place.name === place.name)?.days ?? 0;
  const gained = days.filter(
    ({ frame, drafted }) =>
      daysAt(after, frame) > daysAt(before, frame) && frame.room > (drafted.frame?.room ?? 0),
  );
  const open = new Set([...gained, ...avoidClosingDays(days)]);
  honourWords(trip, taste, days);
  fillDays(trip, taste, [...days, ...lastHours], [...open]);

  for (const day of [...days, ...lastHours]) {
    const { place } = day.frame;
    const isSeenEarlier = ({ name }: Visit) =>
      lastHours.includes(day) &&
      days.some(
        ({ frame, visits }) => frame.place === place && visits.some((one) => one.name === name),
      );
    day.visits = day.visits.filter(
      (visit) => !isRemoved(visit.name, place.name, after.brief) && !isSeenEarlier(visit),
    );
  }
  return { days, lastHours };
}
