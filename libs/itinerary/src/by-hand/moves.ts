// A move takes no other sight's place. One that its day cannot hold is left undone.
import type { Kept } from "../choosing/kept.ts";
import { trimToFit } from "../drafted-days.ts";
import type { DayFrame } from "../frame.ts";
import { settle, type Settled } from "../settle.ts";
import { tasteOf, type Taste } from "../taste.ts";
import { isDayTrip } from "../timetable/day.ts";
import type { Trip } from "../trip.ts";
import { fits, isShut, minutesOnTheWay, type Visit } from "../visit.ts";
import { movesOf, type Wish } from "../wishes.ts";
import type { CarriedDay, CarriedDays } from "./days.ts";

/** Whoever moves a sight has chosen the pace, so only the clock and opening hours can refuse. */
function canHold(frame: DayFrame, visits: readonly Visit[]): boolean {
  if (visits.some(isDayTrip)) return fits(frame, visits);
  const isOpen = visits.every((visit) => !isShut(frame, visit));
  return isOpen && minutesOnTheWay(frame, visits) < Infinity;
}

/** The day without the sights that are to move, and without those that a shorter day cannot keep. */
function cleared(day: CarriedDay, moves: readonly Wish[], taste: Taste): CarriedDay {
  const { frame, drafted } = day;
  const isMoving = ({ name }: Visit) =>
    moves.some(({ place, visit }) => place === frame.place.name && visit.name === name);
  const rest = { ...day, visits: day.visits.filter((visit) => !isMoving(visit)) };
  if (frame.room < (drafted.frame?.room ?? 0)) trimToFit(rest, taste);
  return rest;
}

/** A model's note may speak of any of the day's sights. */
function withTrueNote(day: CarriedDay): CarriedDay {
  const namesOf = (visits: readonly Visit[]) =>
    JSON.stringify(visits.map(({ name }) => name).sort());
  return namesOf(day.visits) === namesOf(day.drafted.visits) ? day : { ...day, note: undefined };
}

/** All are lifted before any is put down, so that two full days can swap sights. */
function attempt(trip: Trip, carried: CarriedDays, moves: readonly Wish[], kept: Kept) {
  const taste = tasteOf(trip);
  const days = carried.days.map((day) => cleared(day, moves, taste));
  const lastHours = carried.lastHours.map((day) => cleared(day, moves, taste));
  for (const move of moves) {
    const day = days.find(({ frame }) => frame.day === move.day);
    if (!day || !canHold(day.frame, [...day.visits, move.visit])) return { refused: [move] };
    day.visits.push(move.visit);
  }
  const settled = settle(trip, days.map(withTrueNote), kept, lastHours);
  // The ways to the day's restaurants take time too, and are known only now.
  const refused = settled.days
    .filter(({ visits }, at) => visits.length < (days[at]?.visits.length ?? 0))
    .flatMap(({ frame }) => moves.findLast(({ day }) => day === frame.day) ?? []);
  return refused.length > 0 ? { refused } : { settled };
}

export function settleWithMoves(trip: Trip, carried: CarriedDays, kept: Kept): Settled {
  let moves = movesOf(trip);
  for (;;) {
    const { settled, refused } = attempt(trip, carried, moves, kept);
    if (settled) return settled;
    moves = moves.filter((move) => !refused.includes(move));
  }
}
