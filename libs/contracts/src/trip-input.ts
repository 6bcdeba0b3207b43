import { z } from "zod";
import { CountryCode, CurrencyCode, IsoDate } from "./basics.ts";
import { refuserFor } from "./refuse.ts";
import { BudgetScope, Cabin, ClockTime, CostKind, Pace, RoomType, TravelMode } from "./terms.ts";
import { TRIP_LIMITS } from "./trip.ts";

export const LONGEST_TRIP_TEXT = 200;
const ShortText = z.string().trim().min(1).max(LONGEST_TRIP_TEXT);
const anyCase = (code: z.ZodString, letters: number) =>
  z
    .string()
    .trim()
    .toUpperCase()
    .pipe(code)
    .meta({ pattern: `^[A-Za-z]{${letters}}$` });

const NamedPlace = z.strictObject({ name: ShortText, country: anyCase(CountryCode, 2).nullish() });
const NOT_A_PLACE = 'must be a name, or an object such as {"name": "Kyoto", "country": "JP"}';
const PlaceInput = z.union([ShortText, NamedPlace], NOT_A_PLACE);
const StopInput = z.union(
  [
    ShortText,
    NamedPlace.extend({
      nights: z
        .int()
        .min(1)
        .max(TRIP_LIMITS.days - 1)
        .nullish(),
    }),
  ],
  NOT_A_PLACE,
);
const Names = z.array(ShortText).max(20);
const HeadCount = z.int().min(1).max(TRIP_LIMITS.travellers);

const Booked = z.strictObject({
  flights: z.boolean().nullish(),
  stays: z.boolean().nullish(),
  arrives: ClockTime.nullish().describe("When the travellers arrive on the first day"),
  departs: ClockTime.nullish().describe("When they leave on the last"),
});

const FixedEvent = z.strictObject({
  name: ShortText,
  date: IsoDate,
  time: ClockTime.nullish(),
  place: ShortText.nullish().describe("The stop at which it is"),
});

/** Constraints as a caller states them. Each field that is set overrides what the query says. */
export const TripInput = z
  .strictObject({
    origin: PlaceInput.nullish(),
    return_from: PlaceInput.nullish().describe("The last stop, from which the journey home starts"),
    destinations: z.array(StopInput).max(TRIP_LIMITS.destinations).nullish(),
    keep_order: z.boolean().nullish().describe("Visit `destinations` in the order given"),
    avoid: Names.nullish().describe("Places, sights, hotels or kinds of sight"),
    must_see: Names.nullish(),
    start_date: IsoDate.nullish(),
    end_date: IsoDate.nullish(),
    days: z.int().min(1).max(TRIP_LIMITS.days).nullish(),
    travellers: HeadCount.nullish(),
    adults: HeadCount.nullish(),
    child_ages: z.array(z.int().min(0).max(17)).max(TRIP_LIMITS.travellers).nullish(),
    rooms: HeadCount.nullish(),
    budget: z
      .strictObject({
        amount: z.number().positive().max(1e12),
        currency: anyCase(CurrencyCode, 3).nullish(),
        scope: BudgetScope.nullish(),
        excludes: z.array(CostKind).max(CostKind.options.length).nullish(),
      })
      .nullish(),
    purpose: ShortText.nullish(),
    style: ShortText.nullish(),
    hotel: ShortText.nullish().describe("A hotel by name"),
    hotel_stars: z.int().min(1).max(5).nullish(),
    stay: z
      .strictObject({
        room_type: RoomType.nullish(),
        must_allow: Names.nullish().describe("What house rules may not forbid, such as pets"),
      })
      .nullish(),
    cuisines: Names.nullish().describe("Each is eaten at least once"),
    cabin: Cabin.nullish(),
    mode: TravelMode.nullish().describe("The way of travelling"),
    avoid_modes: z.array(TravelMode).max(TravelMode.options.length).nullish(),
    booked: Booked.nullish(),
    events: z.array(FixedEvent).max(20).nullish(),
    needs: Names.nullish().describe("Such as a wheelchair or a diet"),
    preferences: Names.nullish().describe("Interests"),
    pace: Pace.nullish(),
  })
  .superRefine(({ travellers, adults, child_ages, mode, avoid_modes }, context) => {
    const refuse = refuserFor(context);
    const named = (adults ?? 1) + (child_ages?.length ?? 0);
    if (named > TRIP_LIMITS.travellers) {
      refuse("child_ages", `takes the party past the limit of ${TRIP_LIMITS.travellers}`);
    } else if (travellers && (adults && child_ages ? travellers !== named : travellers < named)) {
      refuse("travellers", `disagrees with adults and child_ages, which come to ${named}`);
    }
    if (mode && avoid_modes?.includes(mode)) refuse("mode", "is also in avoid_modes");
  })
  .superRefine(({ start_date, end_date, days }, context) => {
    if (!start_date || !end_date) return;
    const span = (Date.parse(end_date) - Date.parse(start_date)) / 86_400_000 + 1;
    const refuse = refuserFor(context);
    if (span < 1) {
      refuse("end_date", "is before start_date");
    } else if (span > TRIP_LIMITS.days) {
      refuse("end_date", `is past the ${TRIP_LIMITS.days}-day limit`);
    } else if (days && days !== span) {
      refuse("days", `disagrees with the dates, which span ${span}`);
    }
  });
export type TripInput = z.infer<typeof TripInput>;
