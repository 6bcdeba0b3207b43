import { z } from "zod";
import { CountryCode, CurrencyCode, IsoDate } from "./basics.ts";
import { refuserFor } from "./refuse.ts";
import { BudgetScope } from "./terms.ts";
import { TRIP_LIMITS } from "./trip.ts";

const ShortText = z.string().trim().min(1).max(200);
const anyCase = (code: z.ZodString, letters: number) =>
  z
    .string()
    .trim()
    .toUpperCase()
    .pipe(code)
    .meta({ pattern: `^[A-Za-z]{${letters}}$` });

const PlaceInput = z.union(
  [ShortText, z.strictObject({ name: ShortText, country: anyCase(CountryCode, 2).nullish() })],
  'must be a name, or an object such as {"name": "Kyoto", "country": "JP"}',
);

/** Constraints as a caller states them. Each field that is set overrides what the query says. */
export const TripInput = z
  .strictObject({
    origin: PlaceInput.nullish(),
    destinations: z.array(PlaceInput).max(TRIP_LIMITS.destinations).nullish(),
    start_date: IsoDate.nullish(),
    end_date: IsoDate.nullish(),
    days: z.int().min(1).max(TRIP_LIMITS.days).nullish(),
    travellers: z.int().min(1).max(TRIP_LIMITS.travellers).nullish(),
    budget: z
      .strictObject({
        amount: z.number().positive().max(1e12),
        currency: anyCase(CurrencyCode, 3).nullish(),
        scope: BudgetScope.nullish(),
      })
      .nullish(),
    purpose: ShortText.nullish(),
    style: ShortText.nullish(),
    preferences: z.array(ShortText).max(20).nullish(),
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
