// Stays from trivago's MCP server. Only the fields below are read: the rest of a reply, and its
// text, hold instructions aimed at a model.
import { CurrencyCode, SEARCH_ARGUMENTS, type Money } from "@tripmate/contracts";
import type { Tool } from "@tripmate/mcp-host";
import type { Logger } from "@tripmate/platform";
import { daysBetween } from "@tripmate/travel/calendar";
import { z } from "zod";
import { remoteTool } from "../remote-tool.ts";
import { ChildAges, ifValid, readableOf, searchTool, type Option } from "../search-tool.ts";
import { amountIn } from "./price.ts";

const RADIUS_METRES = 5000;
const ASSUMED_AGE = 8;
const WITH_BREAKFAST = ["breakfastIncluded", "halfBoard", "fullBoard", "allInclusive"];

const Search = SEARCH_ARGUMENTS.search_stays.extend({
  child_ages: ChildAges,
  rooms: z.int().default(1),
});
type Search = z.infer<typeof Search>;

const text = ifValid(z.string().min(1).max(2000));
const Formatted = ifValid(z.union([z.number(), z.string().max(60)]));

/** For all the guests and rooms. */
const Deal = z.object({
  price_per_night: Formatted,
  price_per_stay: Formatted,
  currency: ifValid(z.string().toUpperCase().pipe(CurrencyCode)),
  deal_url: text,
  price_attributes: z.array(z.object({ id: text })).catch([]),
});
type Deal = z.infer<typeof Deal>;

/** In the older shape there are no `deals`, and the accommodation itself has the prices. */
const Accommodation = Deal.extend({
  accommodation_id: z.union([z.string(), z.number().transform(String)]),
  accommodation_name: z.string(),
  accommodation_url: text,
  booking_url: text,
  hotel_rating: ifValid(z.coerce.number().positive()),
  latitude: ifValid(z.number()),
  longitude: ifValid(z.number()),
  deals: readableOf(Deal).catch([]),
});
type Accommodation = z.infer<typeof Accommodation>;

/** Its server writes null for an empty list. */
const Reply = z.object({ accommodations: readableOf(Accommodation).nullable() });

/** trivago wants an adult in each room, so the eldest children stand in for any that lack one. */
function guestsOf({ adults, children, child_ages, rooms: wanted }: Search) {
  const rooms = Math.max(1, Math.min(wanted, adults + children));
  const standIns = Math.max(0, rooms - adults);
  const ages = Array.from({ length: children }, (_, at) => child_ages[at] ?? ASSUMED_AGE);
  const others = ages.sort((a, b) => a - b).slice(0, children - standIns);
  return { rooms, adults: adults + standIns, ages: others };
}

interface Terms {
  nights: number;
  rooms: number;
  sleeps: number;
  /** What a price with no currency beside it is in, if we could ask for one. */
  currency: string | undefined;
}

/** From the whole stay's price if there is one, since the night's is rounded. */
function roomNightOf(deal: Deal, { nights, rooms, ...asked }: Terms): Money | undefined {
  const currency = deal.currency ?? asked.currency;
  if (!currency) return undefined;
  const read = (price: string | number = "") =>
    typeof price === "number" ? price : amountIn(price, currency);
  const stay = read(deal.price_per_stay);
  const night = stay ? stay / nights : read(deal.price_per_night);
  return night ? { amount: night / rooms, currency } : undefined;
}

function optionOf(stay: Accommodation, terms: Terms): Option {
  const { latitude, longitude, currency = terms.currency } = stay;
  const [cheapest] = (stay.deals.length > 0 ? stay.deals : [stay])
    .flatMap((deal) => {
      const price = roomNightOf(deal, { ...terms, currency });
      return price ? { ...deal, price } : [];
    })
    .sort((a, b) => a.price.amount - b.price.amount);
  const hasBreakfast = cheapest?.price_attributes.some(({ id = "" }) =>
    WITH_BREAKFAST.includes(id),
  );
  return {
    id: stay.accommodation_id,
    name: stay.accommodation_name,
    price: cheapest?.price,
    sleeps: terms.sleeps,
    room_type: "private",
    stars: stay.hotel_rating,
    breakfast: hasBreakfast ? true : undefined,
    at: latitude === undefined || longitude === undefined ? undefined : { latitude, longitude },
    url: cheapest?.deal_url ?? stay.booking_url ?? stay.accommodation_url,
  };
}

export function trivagoTool(url: string, log: Logger): Tool {
  const searchAround = remoteTool(url, "trivago-accommodation-radius-search", log);
  return searchTool("Rooms near a place, from trivago.", Search, async (search, signal) => {
    const { place, check_in, check_out, currency } = search;
    const nights = daysBetween(check_in, check_out);
    if (nights < 1) return { options: [], problem: "a stay needs at least one night" };
    const { rooms, adults, ages } = guestsOf(search);
    const { data, sent } = await searchAround({
      needed: {
        latitude: place.latitude,
        longitude: place.longitude,
        arrival: check_in,
        departure: check_out,
        adults,
        children: ages.length || undefined,
        rooms,
      },
      optional: {
        children_ages: ages.join("-") || undefined,
        radius: RADIUS_METRES,
        currency,
        language: "EN_GB",
      },
      schema: Reply,
      signal,
    });
    const sleeps = Math.ceil((adults + ages.length) / rooms);
    const terms = { nights, rooms, sleeps, currency: "currency" in sent ? currency : undefined };
    return { options: (data.accommodations ?? []).map((stay) => optionOf(stay, terms)) };
  });
}
