import { z } from "zod";
import { Coordinates, CountryCode, CurrencyCode, Gaps, IsoDate } from "../basics.ts";
import { JourneyOffer, PlaceOffer, StayOffer } from "../offers.ts";
import { Cabin } from "../terms.ts";
import { DAY, type ToolContracts } from "./contract.ts";

const SupplierPlace = z.object({ name: z.string(), country: CountryCode, ...Coordinates.shape });

const Party = z.object({
  adults: z.int(),
  children: z.int(),
  /** As far as they are known. Like `rooms`, it is told only to our own adapters. */
  child_ages: z.array(z.int()),
  currency: CurrencyCode,
});

export const SearchName = z.enum(["search_journeys", "search_stays", "search_places"]);
export type SearchName = z.infer<typeof SearchName>;

const Guests = Party.omit({ child_ages: true });
const PlaceSearch = z.object({ place: SupplierPlace, kind: z.enum(["sight", "restaurant"]) });

/** The tools that make a server a supplier, with all that an operator's supplier is told. */
export const SEARCH_ARGUMENTS = {
  search_journeys: Guests.extend({
    from: SupplierPlace,
    to: SupplierPlace,
    date: IsoDate,
    cabin: Cabin,
  }),
  search_stays: Guests.extend({ place: SupplierPlace, check_in: IsoDate, check_out: IsoDate }),
  search_places: PlaceSearch,
} satisfies Record<SearchName, z.ZodObject>;

/** How long the answers of our own adapters are shared across workers. */
export const SEARCH_SECONDS: Record<SearchName, number> = {
  search_journeys: 10 * 60,
  search_stays: 10 * 60,
  search_places: 7 * DAY,
};

/** With no supplier configured for a search, both lists are empty. */
const answerOf = <Entry extends z.ZodType>(offer: Entry) =>
  z.object({ offers: z.array(offer), gaps: Gaps });

/** No one server has these: each asks every supplier that has the search, and joins the answers. */
export const OFFER_TOOLS = {
  journey_offers: {
    server: "suppliers",
    description: "Journeys between two places on a day.",
    input: Party.extend({
      from: SupplierPlace,
      to: SupplierPlace,
      /** Without one nobody is asked, and a gap says so. */
      date: IsoDate.nullable(),
      cabin: Cabin,
      /** The two ends' IATA codes, for our own adapter. Null if the leg is not to be flown. */
      airports: z.object({ from: z.string().nullable(), to: z.string().nullable() }).nullable(),
    }),
    output: answerOf(JourneyOffer),
    cacheSeconds: 0,
  },
  stay_offers: {
    server: "suppliers",
    description: "Places to stay for some nights.",
    input: Party.extend({
      place: SupplierPlace,
      check_in: IsoDate.nullable(),
      check_out: IsoDate.nullable(),
      rooms: z.int(),
    }),
    output: answerOf(StayOffer),
    cacheSeconds: 0,
  },
  place_offers: {
    server: "suppliers",
    description: "Sights or restaurants, with their hours.",
    input: PlaceSearch,
    output: answerOf(PlaceOffer),
    cacheSeconds: 0,
  },
} satisfies ToolContracts;

export type OfferToolName = keyof typeof OFFER_TOOLS;

export const isOfferTool = (name: string): name is OfferToolName =>
  Object.hasOwn(OFFER_TOOLS, name);
