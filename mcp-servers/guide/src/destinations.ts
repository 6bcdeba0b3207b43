import { readdirSync } from "node:fs";
import { CountryCode, TravelStyle, type Source } from "@tripmate/contracts";
import { z } from "zod";
import { TAGS } from "./interests.ts";
import { decimal, GUIDE_FOLDER, readRecords, single, spaced, text } from "./records.ts";

export const BUILT_IN: Source = {
  kind: "estimate",
  name: "TripMate's built-in guide (model-written estimates)",
  url: null,
};

const between = (min: number, max: number) => decimal.pipe(z.number().min(min).max(max));
const whole = (min: number, max: number) => decimal.pipe(z.int().min(min).max(max));
const monthly = (min: number, max: number) => single(spaced(z.array(between(min, max)).length(12)));
const tags = spaced(z.array(z.enum(TAGS)));
const position = spaced(z.tuple([between(-90, 90), between(-180, 180)]));
const months = spaced(z.array(whole(1, 12)));

/** In the order of `Date.getDay`. */
const WEEKDAYS = ["Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"] as const;
/** A column that is empty, or left off the end of its line, is not known. */
const ifKnown = <Value>(column: z.ZodType<Value, string>) =>
  z.union([z.literal("").transform(() => undefined), column]).optional();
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
    trip: z.tuple([z.tuple([whole(1, 50), whole(1, 14), between(0.5, 4), months, tags])]),
    high: monthly(-30, 50),
    low: monthly(-40, 40),
    rain: monthly(0, 1500),
    stay: z.array(z.tuple([text, TravelStyle, text])).length(3),
    tip: z
      .array(z.tuple([text]))
      .min(2)
      .max(3),
    see: z.array(z.array(z.string())).min(6).max(24),
  })
  .transform((record) => {
    const [[name, country, [latitude, longitude], aliases]] = record.heading;
    const [[rank, idealDays, priceFactor, bestMonths, interests]] = record.trip;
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
        return record.see.map((columns) => SightLine.parse(columns));
      },
    };
  });

export type Destination = z.output<typeof DestinationRecord>;

/** Takes from each part of the world in turn, so that a short list is a varied one. */
export function loadDestinations(): Destination[] {
  return readdirSync(new URL("destinations/", GUIDE_FOLDER))
    .toSorted()
    .flatMap((file) => [...readRecords(`destinations/${file}`, DestinationRecord).entries()])
    .toSorted(([a], [b]) => a - b)
    .map(([, destination]) => destination);
}
