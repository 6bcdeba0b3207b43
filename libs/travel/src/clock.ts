import type { PartOfDay } from "@tripmate/contracts";

const NOON = 12;
const EVENING = 17;

/** 9.5 for "09:30". */
export function hourOf(time: string): number {
  return Number(time.slice(0, 2)) + Number(time.slice(3)) / 60;
}

/** "09:30" for 9.5. */
export function clockTime(hour: number): string {
  const minutes = Math.round(hour * 60);
  const parts = [Math.floor(minutes / 60), minutes % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

export function partOfDay(time: string): PartOfDay {
  if (hourOf(time) < NOON) return "morning";
  return hourOf(time) < EVENING ? "afternoon" : "evening";
}

export const HOUR = 60;
export const DAY = 24 * HOUR;

/** 570 for "09:30". */
export const minutesOf = (time: string): number => Math.round(hourOf(time) * HOUR);

// A moment of a trip is in minutes from the midnight that begins day 1, by the local clock.

export const midnightOf = (day: number): number => (day - 1) * DAY;
export const momentOf = (day: number, time: string): number => midnightOf(day) + minutesOf(time);
export const dayAt = (moment: number): number => Math.floor(moment / DAY) + 1;
export const minuteOfDay = (moment: number): number => moment - midnightOf(dayAt(moment));
export const timeAt = (moment: number): string => clockTime(minuteOfDay(moment) / HOUR);

export const upToFive = (minutes: number): number => Math.ceil(minutes / 5) * 5;
