// When a sight can be seen: by its opening hours, or else at the hours usual for its kind.
import type { PartOfDay, Sight, Span } from "@tripmate/contracts";
import { DAY, HOUR, upToFive } from "@tripmate/travel/clock";
import { anyOf, pattern } from "@tripmate/travel/parse/text";
import { remembering } from "@tripmate/travel/remembering";
import { USUAL_VISIT_HOURS } from "@tripmate/travel/sights";
import { between, common, openOn, startsWithin } from "@tripmate/travel/spans";

export type Hours = Pick<Sight, "name" | "note" | "tags" | "hours" | "offer"> & {
  part?: PartOfDay;
};

type Mood = "sunrise" | "early" | "sunset" | "night" | "stroll" | "daytime";

const WORDS: [Mood, RegExp][] = [
  ["sunrise", /\bsunrise\b/i],
  ["early", /\b(dawn|early|breakfast|mornings?|at opening)\b/i],
  [
    "night",
    pattern`\b${anyOf("after dark, at night, night (?:market|bazaar|safari), floodlit, lights")}\b`,
  ],
  ["sunset", /\b(dusk|sunset|evenings?|dinner)\b/i],
];
const STROLLS = ["shopping", "food", "views", "beach", "romance", "wellness"];

/** In hours: when a visit may start and must end if no hours are known, and when it is best started. */
const USUAL: Record<Mood, { open: Span; best: number; weight: number }> = {
  sunrise: { open: [6, 18], best: 6, weight: 0.4 },
  early: { open: [8, 18], best: 8.75, weight: 0.4 },
  daytime: { open: [9, 18], best: 9.5, weight: 0 },
  stroll: { open: [9.5, 20], best: 10, weight: 0 },
  sunset: { open: [10, 22], best: 17, weight: 0.8 },
  night: { open: [18, 23.25], best: 20.75, weight: 0.1 },
};
/** However long a place is open, nobody is sent there outside these hours. */
const WAKING: Span = [8.5 * HOUR, 23.25 * HOUR];
const STARTS_BY_PART: Record<PartOfDay, Span> = {
  morning: [0, 11.5 * HOUR],
  afternoon: [12 * HOUR, 16.75 * HOUR],
  evening: [17 * HOUR, DAY],
};
const SHORTEST_VISIT_MINUTES = 45;
/** An outing starts at the first of these hours, or earlier so as to end by the second, but not before the third. */
const OUTING = { usualStart: 9, latestEnd: 20.5, earliestStart: 7.5 };

const moodOfWords = remembering(
  (text) => WORDS.find(([, words]) => words.test(text))?.[0] ?? "daytime",
);

function moodOf({ name, note, tags: [kind = ""] }: Hours): Mood {
  const mood = moodOfWords(`${name} ${note ?? ""}`);
  if (mood !== "daytime") return mood;
  if (kind === "nightlife") return "night";
  return STROLLS.includes(kind) ? "stroll" : "daytime";
}

export function bestTime(visit: Hours): "morning" | "evening" | null {
  if (visit.part) return visit.part === "afternoon" ? null : visit.part;
  const { best, weight } = USUAL[moodOf(visit)];
  if (weight === 0) return null;
  return best < 12 ? "morning" : "evening";
}

export const hoursOf = ({ hours }: Pick<Hours, "hours">): number => hours ?? USUAL_VISIT_HOURS;

/** A part of the day that was asked for overrules the usual hours, but not known ones. */
export function visitingHours(visit: Hours, day: number, part = visit.part) {
  const {
    open: [opens, closes],
    best,
    weight,
  } = USUAL[moodOf(visit)];
  const known = openOn(visit.offer?.open, day);
  const usual = part ? [WAKING] : between(opens * HOUR, closes * HOUR);
  const open = known ? common(known, [WAKING]) : usual;
  const longest = Math.max(SHORTEST_VISIT_MINUTES, ...open.map(([from, until]) => until - from));
  const minutes = Math.min(upToFive(hoursOf(visit) * HOUR), longest);
  const starts = common(startsWithin(open, minutes), [part ? STARTS_BY_PART[part] : [0, DAY]]);
  return { starts, minutes, best: best * HOUR, weight };
}

/** From leaving town to being back, within the place's hours if they are known. It ends at 0 if closed. */
export function outingSpan(visit: Hours, day: number): Span {
  const hours = hoursOf(visit);
  const start = Math.max(
    OUTING.earliestStart,
    Math.min(OUTING.usualStart, OUTING.latestEnd - hours),
  );
  const planned: Span = [start * HOUR, Math.min(start + hours, OUTING.latestEnd) * HOUR];
  const known = openOn(visit.offer?.open, day);
  if (!known) return planned;
  const [longest] = common(known, [planned]).toSorted((a, b) => b[1] - b[0] - (a[1] - a[0]));
  return longest ?? [0, 0];
}
