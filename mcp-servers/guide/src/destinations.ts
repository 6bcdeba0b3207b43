import { readdirSync } from "node:fs";
import { CountryCode, TravelStyle, type Source } from "@tripmate/contracts";
import { sum } from "@tripmate/travel/sum";
import { z } from "zod";
import { TAGS } from "./interests.ts";
import {
  between,
  GUIDE_FOLDER,
  ifKnown,
  readRecords,
  single,
  spaced,
  text,
  whole,
} from "./records.ts";

export const BUILT_IN: Source = {
  kind: "estimate",
  name: "TripMate's built-in guide (model-written estimates)",
  url: null,
};

const monthly = (min: number, max: number) => single(spaced(z.array(between(min, max)).length(12)));
const tags = spaced(z.array(z.enum(TAGS)));
const position = spaced(z.tuple([between(-90, 90), between(-180, 180)]));
const months = spaced(z.array(whole(1, 12)));

/** In the order of `Date.getDay`. */
const WEEKDAYS = ["Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"] as const;
const closingDays = spaced(z.array(z.enum(WEEKDAYS)).max(6));
const stepFree = z.enum(["step-free", "steps"]);

const SightLine = z
  .tuple([
    text,
    text,
    text,
    tags,
    between(0.5, 14),
    ifKnown(position),
    ifKnown(closingDays),
    ifKnown(stepFree),
  ])
  .transform(([name, area, note, tags, hours, at, closed, access]) => ({
    name,
    area,
    note,
    tags,
    hours,
    at: at ? { latitude: at[0], longitude: at[1] } : null,
    ...(closed && { closed_on: closed.map((day) => WEEKDAYS.indexOf(day)) }),
    ...(access && { step_free: access === "step-free" }),
  }));

const DestinationRecord = z
  .strictObject({
    heading: z.tuple([z.tuple([text, CountryCode, position, text.optional()])]),
    page: single(text).optional(),
    why: single(text),
    trip: z.tuple([z.tuple([whole(1, 99), whole(1, 14), between(0.5, 4), months, tags])]),
    high: monthly(-30, 50),
    low: monthly(-40, 40),
    rain: monthly(0, 1500),
    stay: z.array(z.tuple([text, TravelStyle, text])).length(3),
    tip: z
      .array(z.tuple([text]))
      .min(2)
      .max(3),
    see: z.array(z.array(z.string())).min(6).max(30),
  })
  .transform((record) => {
    const [[name, country, [latitude, longitude], aliases]] = record.heading;
    const [[rank, idealDays, priceFactor, bestMonths, interests]] = record.trip;
    let sights: z.output<typeof SightLine>[] | undefined;
    return {
      name,
      aliases: aliases?.split(", ") ?? [],
      country,
      at: { latitude, longitude },
      page: record.page ?? name,
      why: record.why,
      rank,
      idealDays,
      priceFactor,
      bestMonths,
      interests,
      climate: { high: record.high, low: record.low, rain: record.rain },
      areas: record.stay.map(([name, style, note]) => ({ name, style, note })),
      tips: record.tip.flat(),
      sightNames: record.see.map(([sight = ""]) => sight),
      /** Parsed when asked for, since parsing every destination's would slow the server's start. */
      get sights() {
        return (sights ??= record.see.map((columns) => SightLine.parse(columns)));
      },
    };
  });

export type Destination = z.output<typeof DestinationRecord>;

const SIGHT_HOURS_A_DAY = 5;

/** How many days a destination's sights can fill. */
export function mostDaysAt({ sights }: Destination): number {
  return Math.floor(sum(sights.map(({ hours }) => hours)) / SIGHT_HOURS_A_DAY);
}

/** Takes from each part of the world in turn, so that a short list is a varied one. */
export function loadDestinations(): Destination[] {
  return readdirSync(new URL("destinations/", GUIDE_FOLDER))
    .toSorted()
    .flatMap((file) => [...readRecords(`destinations/${file}`, DestinationRecord).entries()])
    .toSorted(([a], [b]) => a - b)
    .map(([, destination]) => destination);
}
