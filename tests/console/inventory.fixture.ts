import { z } from "zod";

export const MARKUP_INN = "<img src=x> Inn";

const eur = (amount: number) => ({ amount, currency: "EUR" });
const nearRibeira = (step: number) => ({
  latitude: 41.141 + step * 0.0012,
  longitude: -8.611 - (step % 3) * 0.003,
});
const Named = z.object({ name: z.string() }).optional();
const Search = z.object({ place: Named, from: Named, to: Named, kind: z.string().optional() });

function inPorto(options: (kind: string | undefined) => object[]) {
  return (args: unknown) => {
    const { place, from, to, kind } = Search.parse(args);
    return [place, from, to].some((end) => end?.name === "Porto") ? options(kind) : [];
  };
}

const FLIGHTS = [
  ["08:15", "10:40", 120],
  ["12:30", "14:55", 95],
  ["18:05", "20:30", 140],
] as const;

/** What a stand-in supplier offers. It has nothing for a trip that does not go to Porto. */
export const PORTO_INVENTORY = {
  journeys: inPorto(() =>
    FLIGHTS.map(([departs, arrives, fare], at) => ({
      ...{ id: `flight-${at}`, name: `Acme Air ${at + 101}`, mode: "flight", departs, arrives },
      ...{ price: eur(fare), url: `https://acme.example/flights/${at}` },
    })),
  ),
  stays: inPorto(() =>
    ["Ribeira House", MARKUP_INN, "Hotel Aliados"].map((name, at) => ({
      ...{ id: `stay-${at}`, name, price: eur(110 + 15 * at), stars: 4, breakfast: at === 0 },
      ...{ at: nearRibeira(at), url: `https://acme.example/stays/${at}` },
    })),
  ),
  places: inPorto((kind) =>
    Array.from({ length: kind === "restaurant" ? 8 : 0 }, (_, at) => ({
      ...{ id: `table-${at}`, name: `Tasca ${at + 1}`, price: eur(20 + at), at: nearRibeira(at) },
      ...{ cuisines: ["Portuguese"], opening_hours: "Mo-Su 12:00-23:00", url: "javascript:x" },
    })),
  ),
};
