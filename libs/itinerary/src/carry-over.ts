import type { Plan, Prose } from "@tripmate/contracts";
import { mentions } from "@tripmate/travel/names";
import { sightsOn } from "@tripmate/travel/sights";
import { assemble } from "./assemble.ts";
import { carryEditedDays } from "./by-hand/days.ts";
import { settleWithMoves } from "./by-hand/moves.ts";
import { likelyLegs } from "./choosing/index.ts";
import type { Kept } from "./choosing/kept.ts";
import { counterpart, draftedLegs, modelNoteOf, trimToFit, visitsOf } from "./drafted-days.ts";
import { frameDays } from "./frame.ts";
import { sentencesOf, trustedProse } from "./prose.ts";
import { fillDays } from "./schedule.ts";
import { settle } from "./settle.ts";
import { tasteOf } from "./taste.ts";
import type { Trip } from "./trip.ts";
import { isShut, type FilledDay } from "./visit.ts";
import { honourWishes } from "./wishes.ts";

function namesIn({ days, stays }: Plan): string[] {
  const sights = days.flatMap(sightsOn);
  return [...days.map(({ place }) => place), ...[...stays, ...sights].map(({ name }) => name)];
}

/** The draft's days on the amended trip. Only a day that is new, roomier or bereft is refilled. */
function carryDays(trip: Trip, before: Trip, draft: Plan, kept: Kept): FilledDay[] {
  const taste = tasteOf(trip);
  const oldTaste = tasteOf(before);
  const frames = frameDays(trip, likelyLegs(trip, kept), taste.hoursPerDay);
  const oldFrames = frameDays(before, draftedLegs(before, draft), oldTaste.hoursPerDay);
  const newInterests = taste.liked.some((tag) => !oldTaste.liked.includes(tag));
  const startAfresh = newInterests || trip.brief.business !== before.brief.business;
  const open: FilledDay[] = [];

  const days = frames.map((frame): FilledDay => {
    const oldFrame = startAfresh ? undefined : counterpart(frame, frames, oldFrames);
    const old = draft.days.find(({ day }) => day === oldFrame?.day);
    const had = old ? visitsOf(trip, old) : [];
    const visits = had.filter(
      (visit) => (!taste.avoids(visit) || oldTaste.avoids(visit)) && !isShut(frame, visit),
    );
    const bereft = visits.length < had.length;
    if (frame.room < (oldFrame?.room ?? 0)) trimToFit({ frame, visits }, taste);
    const intact =
      oldFrame !== undefined && frame.room <= oldFrame.room && visits.length === had.length;
    const note = intact ? modelNoteOf(old, oldFrame) : undefined;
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
export function carryOver(
  trip: Trip,
  before: Trip,
  draft: Plan,
  kept: Kept,
): { plan: Plan; prose?: Prose } {
  const settled = kept.byHand
    ? settleWithMoves(trip, carryEditedDays({ before, after: trip, draft }, kept), kept)
    : settle(trip, carryDays(trip, before, draft, kept), kept);
  const written = trip.findings.itinerary_agent?.prose;
  if (!written) return { plan: assemble(settled) };

  const remaining = namesIn(assemble(settled));
  const gone = namesIn(draft).filter((name) => !remaining.includes(name));
  const resized =
    trip.brief.days !== before.brief.days || trip.brief.travellers !== before.brief.travellers;
  const stillTrue = (text: string): string =>
    sentencesOf(text)
      .filter((sentence) => !gone.some((name) => mentions(sentence, name)))
      .filter((sentence) => !(resized && /\d|\b(days?|weeks?|nights?)\b/i.test(sentence)))
      .join("");
  const { title, summary, tips } = written;
  const left = { title: stillTrue(title), summary: stillTrue(summary), tips: tips.map(stillTrue) };
  const prose = trustedProse(left, trip);
  const days = settled.days.map((day) => ({ ...day, note: day.note && stillTrue(day.note) }));
  return { plan: assemble({ ...settled, days }, prose), prose };
}
