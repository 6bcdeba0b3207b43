import type { Meal } from "@tripmate/contracts";
import { minutesOf } from "./clock.ts";

function sitting(earliest: string, usual: string, latest: string, minutes: number, share: number) {
  const times = {
    earliest: minutesOf(earliest),
    usual: minutesOf(usual),
    latest: minutesOf(latest),
  };
  return { ...times, minutes, share };
}

/** When each meal may start, how long it takes, and its share of a day's food money. */
export const MEAL_TIMES: Record<Meal, ReturnType<typeof sitting>> = {
  breakfast: sitting("06:30", "08:00", "10:00", 40, 0.18),
  lunch: sitting("11:30", "12:45", "14:30", 60, 0.33),
  dinner: sitting("18:00", "19:15", "21:15", 75, 0.49),
};
