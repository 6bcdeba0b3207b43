// When a sight can be seen: by its opening hours, or else at the hours usual for its kind.
import type { PartOfDay, Sight, Span } from "@tripmate/contracts";
import { DAY, HOUR, upToFive } from "@tripmate/travel/clock";
import { remembering } from "@tripmate/travel/remembering";
import { USUAL_VISIT_HOURS } from "@tripmate/travel/sights";
import { between, common, openOn, startsWithin } from "@tripmate/travel/spans";

export type Hours = Pick<Sight, "name" | "note" | "tags" | "hours" | "offer"> & {
  part?: PartOfDay;
};

type Mood = "sunrise" | "early" | "sunset" | "night" | "outdoors" | "stroll" | "daytime";

const WORDS: [Mood, RegExp][] = [
  ["sunrise", /\bsunrise\b/i],
  ["early", /\b(dawn|early|breakfast|mornings?|at opening)\b/i],
  ["night", /\b(after dark|at night|night (market|bazaar|safari)|floodlit|lights)\b/i],
  ["sunset", /\b(dusk|sunset|evenings?|dinner)\b/i],
];
/** By a sight's first tag, where its words say nothing. */
const KINDS: [Mood, string[]][] = [
  ["night", ["nightlife"]],
  ["outdoors", ["beach", "hiking", "nature", "mountains"]],
  ["stroll", ["shopping", "food", "views", "romance", "wellness"]],
];

/** However long a place is open, nobody is sent there outside these hours. */
const WAKING: Span = [8.5 * HOUR, 23.25 * HOUR];
const STARTS_BY_PART: Record<PartOfDay, Span> = {
  morning: [0, 11.5 * HOUR],
  afternoon: [12 * HOUR, 16.75 * HOUR],
  evening: [17 * HOUR, DAY],
};
const SHORTEST_VISIT_MINUTES = 45;
const TWILIGHT_MINUTES = 30;
/** An outing starts at the usual hour, or earlier so as to end by the latest. */
const OUTING = { usualStart: 9, earlyStart: 7.5, latestEnd: 20.5 };

const moodOfWords = remembering(
  (text) => WORDS.find(([, words]) => words.test(text))?.[0] ?? "daytime",
);

function moodOf({ name, note, tags: [kind = ""] }: Hours): Mood {
  const mood = moodOfWords(`${name} ${note ?? ""}`);
  return mood === "daytime" ? (KINDS.find(([, tags]) => tags.includes(kind))?.[0] ?? mood) : mood;
}

const clamped = (minute: number, from: number, until: number) =>
  Math.min(until * HOUR, Math.max(from * HOUR, minute));

/** When a visit may start and must end if no hours are known, when it is best started, and how much that matters. */
function usualHours(mood: Mood, minutes: number, [sunrise, sunset]: Span) {
  const within = (opens: number, closes: number, best: number, weight = 0) => ({
    open: between(opens, closes),
    best,
    weight,
  });
  const dawn = clamped(sunrise - TWILIGHT_MINUTES, 5.5, 10);
  const dusk = sunset + TWILIGHT_MINUTES;
  const dark = clamped(dusk, 17, 21);
  return {
    sunrise: within(dawn, 18 * HOUR, dawn, 0.4),
    early: within(8 * HOUR, 18 * HOUR, 8.75 * HOUR, 0.4),
    daytime: within(9 * HOUR, 18 * HOUR, 9.5 * HOUR),
    outdoors: within(clamped(dawn, 9, 11), clamped(sunset, 15, 19.5), 9.5 * HOUR),
    stroll: within(9.5 * HOUR, 20 * HOUR, 10 * HOUR),
    sunset: within(10 * HOUR, 22.5 * HOUR, clamped(dusk - minutes, 14, 20.5), 0.8),
    night: within(dark, WAKING[1], Math.max(dark, 20.75 * HOUR), 0.1),
  }[mood];
}

export function bestTime(visit: Hours): "morning" | "evening" | null {
  if (visit.part) return visit.part === "afternoon" ? null : visit.part;
  const mood = moodOf(visit);
  if (mood === "sunrise" || mood === "early") return "morning";
  return mood === "sunset" || mood === "night" ? "evening" : null;
}

export const hoursOf = ({ hours }: Pick<Hours, "hours">): number => hours ?? USUAL_VISIT_HOURS;

/** A part of the day that was asked for overrules the usual hours, but not known ones. */
export function visitingHours(
  visit: Hours,
  { day, daylight }: { day: number; daylight: Span },
  part?: PartOfDay,
) {
  const length = upToFive(hoursOf(visit) * HOUR);
  const { open: usual, best, weight } = usualHours(moodOf(visit), length, daylight);
  const known = openOn(visit.offer?.open, day);
  const open = known ? common(known, [WAKING]) : part ? [WAKING] : usual;
  const longest = Math.max(SHORTEST_VISIT_MINUTES, ...open.map(([from, until]) => until - from));
  const minutes = Math.min(length, longest);
  const starts = common(startsWithin(open, minutes), [part ? STARTS_BY_PART[part] : [0, DAY]]);
  return { starts, minutes, best, weight };
}

/** From leaving town to being back, within the place's hours if they are known. It ends at 0 if closed. */
export function outingSpan(visit: Hours, day: number): Span {
  const hours = hoursOf(visit);
  const { usualStart, earlyStart, latestEnd } = OUTING;
  const best = { morning: earlyStart, evening: latestEnd - hours, any: usualStart }[
    bestTime(visit) ?? "any"
  ];
  const start = Math.max(earlyStart, Math.min(best, latestEnd - hours));
  const planned: Span = [start * HOUR, Math.min(start + hours, latestEnd) * HOUR];
  const known = openOn(visit.offer?.open, day);
  if (!known) return planned;
  const [longest] = common(known, [planned]).toSorted((a, b) => b[1] - b[0] - (a[1] - a[0]));
  return longest ?? [0, 0];
}

/** An outing that starts this late leaves after lunch in town. */
const AFTER_LUNCH = 14 * HOUR;

export const takesLunchAlong = (visit: Hours, day: number) =>
  outingSpan(visit, day)[0] < AFTER_LUNCH;
