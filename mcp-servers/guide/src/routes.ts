import { CountryCode, Tour, type ToolOutput } from "@tripmate/contracts";
import { z } from "zod";
import { BUILT_IN, type Destination } from "./destinations.ts";
import { ifKnown, readRecords, single, text, whole } from "./records.ts";

type Route = NonNullable<ToolOutput<"get_route">["route"]>;

const RouteRecord = z.strictObject({
  heading: z.tuple([z.tuple([text, CountryCode])]),
  days: z.tuple([z.tuple([whole(2, 30), whole(2, 30)])]),
  by: z.tuple([z.tuple([text.pipe(Tour.shape.by.unwrap()), ifKnown(whole(15, 120))])]).optional(),
  ends: single(z.literal("at its start")).optional(),
  stop: z.array(z.tuple([text, whole(1, 5), ifKnown(whole(3, 30))])).min(2),
});

export function loadRoutes(destinations: readonly Destination[]): Route[] {
  return readRecords("routes.txt", RouteRecord).map((record) => {
    const [[name, country]] = record.heading;
    const [[usual_days, fewest_days]] = record.days;
    const [by, km_per_hour] = record.by?.[0] ?? [];
    const stops = record.stop.map(([town, nights, from_days = 1]) => {
      const known = destinations.find((destination) => destination.name === town);
      if (!known) throw new Error(`routes.txt, ${name}: the guide has no ${town}.`);
      return { name: town, country: known.country, ...known.at, nights, from_days };
    });
    return {
      name,
      country,
      usual_days,
      fewest_days,
      loops: record.ends !== undefined,
      ...(by && { by }),
      ...(km_per_hour && { km_per_hour }),
      stops,
      source: BUILT_IN,
    };
  });
}
