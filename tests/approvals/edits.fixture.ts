import { z } from "zod";

const euros = (amount: number) => ({ amount, currency: "EUR" });
const Where = z.object({
  name: z.string(),
  country: z.string(),
  latitude: z.number(),
  longitude: z.number(),
});
const Journey = z.object({ from: Where, to: Where, date: z.string() });
const Stay = z.object({ place: Where, check_in: z.string(), check_out: z.string() });
const Venue = z.object({ place: Where, kind: z.string() });

const WAYS = [
  ["flight", "10:00", "12:00", 120],
  ["flight", "15:00", "17:00", 90],
  ["train", "09:30", "13:30", 150],
] as const;
const STAYS = { Inn: 140, House: 170, Palace: 260 };
const dayOf = (date: string) => Number(date.slice(-2));

/** After this day, the supplier has nothing. */
const LAST_DATE = "2031-05-13";

/** A supplier for Italy alone, whose prices rise by a euro with each day of the month. */
export function italianInventory() {
  const market = { surcharge: 0, asked: (): Promise<void> => Promise.resolve() };

  async function journeys(args: unknown) {
    const { from, to, date } = Journey.parse(args);
    await market.asked();
    if (![from.country, to.country].includes("IT") || date > LAST_DATE) return [];
    return WAYS.map(([mode, departs, arrives, fare]) => ({
      ...{ id: `${date} ${departs}`, name: `The ${departs} ${mode}`, mode, departs, arrives },
      price: euros(fare + dayOf(date) + market.surcharge),
    }));
  }

  function stays(args: unknown) {
    const { place, check_in, check_out } = Stay.parse(args);
    if (place.country !== "IT" || check_out > LAST_DATE) return [];
    return Object.entries(STAYS).map(([name, price]) => ({
      ...{ id: `${name} ${check_in}`, name: `${place.name} ${name}`, stars: 4 },
      price: euros(price + dayOf(check_in)),
    }));
  }

  function places(args: unknown) {
    const { place, kind } = Venue.parse(args);
    if (place.country !== "IT" || kind === "sight") return [];
    const { latitude, longitude } = place;
    return Array.from({ length: 14 }, (_, number) => ({
      ...{ id: `table ${number}`, name: `${place.name} table ${number}` },
      ...{ at: { latitude, longitude }, price: euros(12 + 2 * number) },
      opening_hours: number < 4 ? "07:00-11:00" : "12:00-15:00,19:00-23:00",
    }));
  }

  return { market, searches: { journeys, stays, places } };
}
