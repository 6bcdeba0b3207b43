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
