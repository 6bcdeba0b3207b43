import { Prose, type Plan, type Sight } from "@tripmate/contracts";
import type { Question } from "@tripmate/models";
import { remembering } from "@tripmate/travel/remembering";
import { requirementsOn } from "@tripmate/travel/requirements";
import { sightsOn } from "@tripmate/travel/sights";
import { z } from "zod";
import { languageName } from "./language.ts";
import { rankSights, tasteOf } from "./taste.ts";
import { sightsAt, type Trip } from "./trip.ts";
import { hoursOf } from "./timetable/sight-hours.ts";
import { type FilledDay, isShut, isWholeDay } from "./visit.ts";

export const Reply = z.object({
  days: z.array(z.object({ day: z.int(), sights: z.array(z.string()), note: z.string() })),
  ...Prose.shape,
});
export type Reply = z.infer<typeof Reply>;

/** Only the server sees this count, which stops a small model from skipping days. */
const replyOfLength = remembering((days: number) =>
  Reply.extend({ days: Reply.shape.days.meta({ minItems: days, maxItems: days }) }),
);

const HOURS_PER_SIGHT = 2.5;
const REQUEST_CHARACTERS = 600;
const OUTPUT_TOKENS = { base: 400, perDay: 90 };

const INSTRUCTIONS = `You choose the sights for a trip whose days and places are fixed.
For each entry of "days", give its day number, at most "max_sights" names copied exactly from the
list of sights for that day's place, and a note of one short sentence. Use each sight once. Put
sights of one area on the same day. A sight of 6 hours or more fills a whole day alone.
Do not choose a sight for a day that lists it as "closed".
Follow "requirements". If "current" is given, change only what they ask.
If "problems" is given, your last answer had them: correct them.
Then write a short title, a summary of two sentences and up to three practical tips.
Write notes, title, summary and tips in "language". Give no prices, links, hotels, flights or visa
rules.`;

export const shortRequest = ({ query }: Trip): string => query.slice(0, REQUEST_CHARACTERS);

export function sightsByDay({ days }: Plan): { day: number; sights: string[] }[] {
  return days.map((day) => ({ day: day.day, sights: sightsOn(day).map(({ name }) => name) }));
}

/** `extra` is the draft to keep close to, or the last answer's problems. */
export function itineraryQuestion(
  trip: Trip,
  open: readonly FilledDay[],
  extra: Record<string, unknown>,
): Question<Reply> {
  const { brief } = trip;
  const taste = tasteOf(trip);
  const hasTimeFor = (sight: Sight, place: string): boolean =>
    open
      .filter(({ frame }) => frame.place.name === place)
      .some(({ frame }) => isWholeDay(frame) || hoursOf(sight) <= frame.room);
  const menuOf = (place: string): string[] =>
    rankSights(sightsAt(trip, place), taste)
      .filter((sight) => hasTimeFor(sight, place))
      .map((sight) => `${sight.name} (${sight.area ?? place}, ${hoursOf(sight)} h)`);
  function closedOn(frame: FilledDay["frame"]) {
    const closed = sightsAt(trip, frame.place.name).filter((sight) => isShut(frame, sight));
    return closed.length > 0 ? { closed: closed.map(({ name }) => name) } : {};
  }
  const places = [...new Set(open.map(({ frame }) => frame.place.name))];
  return {
    name: "itinerary",
    instructions: INSTRUCTIONS,
    data: {
      request: shortRequest(trip),
      language: languageName(brief.language),
      trip_days: brief.days,
      travellers: brief.travellers,
      requirements: requirementsOn("days", brief.requirements),
      days: open.map(({ frame }) => ({
        day: frame.day,
        place: frame.place.name,
        max_sights: brief.business ? 1 : Math.max(1, Math.floor(frame.room / HOURS_PER_SIGHT)),
        ...(frame.rainy ? { rain: true } : {}),
        ...closedOn(frame),
      })),
      ...extra,
    },
    evidence: Object.fromEntries(places.map((place) => [`sights in ${place}`, menuOf(place)])),
    schema: replyOfLength(open.length),
    maxOutputTokens: OUTPUT_TOKENS.base + OUTPUT_TOKENS.perDay * open.length,
  };
}
