// Resolves the claims that point to one day of the trip.
import { addDays, daysBetween, nextWeekday } from "@tripmate/travel/calendar";
import { mentions } from "@tripmate/travel/names";
import { sightHours, sightsOn } from "@tripmate/travel/sights";
import { unread, type Setting, type Unquoted, type When } from "@tripmate/reading/statement";
import { timingOf, type ClaimOf } from "./relative.ts";

const NO_SUCH_DAY = unread("The trip has no such day, or no dates to find it by.");
const LIGHTER_SHARE = 0.6;
const USUAL_DAY_HOURS = 6;

/** A day's number, or its date while the trip has none. Null if neither can be told. */
function dayOf(when: When, setting: Setting): { day: number | null; date: string | null } | null {
  const { start, days } = timingOf(setting);
  const early = setting.draft?.brief.days_early ?? 0;
  if ("day" in when) return { day: when.day, date: null };
  if ("edge" in when) {
    const day = when.edge === "first" ? 1 : days && days + early;
    return day ? { day, date: null } : null;
  }
  if ("weekday" in when && !start && setting.draft) return null;
  const date =
    "date" in when ? when.date : nextWeekday(start ?? addDays(setting.today, 1), when.weekday);
  return { day: start ? daysBetween(start, date) + 1 + early : null, date };
}

/** "The first morning" of a sight is the first at its stop that no journey takes. */
function dayForSight(
  { name, part }: ClaimOf<"sight">,
  when: When,
  setting: Setting,
): number | null {
  const days = setting.draft?.plan?.days ?? [];
  if (!("edge" in when) || days.length === 0) return dayOf(when, setting)?.day ?? null;
  const plannedOn = days.find((day) => sightsOn(day).some((sight) => mentions(sight.name, name)));
  const open = days.filter((day) => {
    const isAtItsStop = day.place === (plannedOn?.place ?? day.place);
    const hasTime = sightsOn(day).some(({ time }) => part !== "morning" || (time ?? part) === part);
    return isAtItsStop && hasTime;
  });
  return (when.edge === "first" ? open[0] : open.at(-1))?.day ?? null;
}

/** A sight is still wanted when its day cannot be found. */
export function scheduleSight(claim: ClaimOf<"sight">, setting: Setting): Unquoted[] {
  const { when, ...sight } = claim;
  if (!when) return [{ ...sight, day: null }];
  const day = dayForSight(claim, when, setting);
  return day === null ? [{ ...sight, day }, NO_SUCH_DAY] : [{ ...sight, day }];
}

export function scheduleEvent({ when, ...event }: ClaimOf<"event">, setting: Setting): Unquoted {
  const at = when ? dayOf(when, setting) : { day: null, date: null };
  if (!at) return NO_SUCH_DAY;
  return { ...event, day: at.date ? null : at.day, date: at.date };
}

const downToHalfHour = (hours: number) => Math.floor(hours * 2) / 2;

export function lighten({ when, wholly }: ClaimOf<"lighten">, setting: Setting): Unquoted {
  const day = dayOf(when, setting)?.day;
  if (!day) return NO_SUCH_DAY;
  const planned = setting.draft?.plan?.days[day - 1];
  if (setting.draft && !planned) return NO_SUCH_DAY;
  const hours = planned ? sightHours(planned) : USUAL_DAY_HOURS;
  return { kind: "light_day", day, hours: wholly ? 0 : downToHalfHour(hours * LIGHTER_SHARE) };
}
