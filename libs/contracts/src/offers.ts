// What suppliers offer, once it has been read and cleaned. All of its text is data.
import { z } from "zod";
import { Coordinates, Gaps, Money, Source } from "./basics.ts";
import { ClockTime, RoomType, TravelMode } from "./terms.ts";

/** The sources of the adapters that ship with TripMate. Any other supplier is the operator's own. */
export const ADAPTER_NAMES = {
  kiwi: "Kiwi.com",
  trivago: "trivago",
  osm: "OpenStreetMap",
} as const;

const Offer = z.object({
  id: z.string(),
  name: z.string(),
  /** As quoted. */
  price: Money.optional(),
  /** The price in US dollars. Absent when there is no price, or no rate for it. */
  usd: z.number().optional(),
  url: z.string().optional(),
  source: Source,
  seen_at: z.iso.datetime(),
});
export type Offer = z.infer<typeof Offer>;

/** `price` is for `seats` people. A `car` is the travellers' own. Times are local. */
export const JourneyOffer = Offer.extend({
  mode: TravelMode.optional(),
  departs: ClockTime.optional(),
  arrives: ClockTime.optional(),
  hours: z.number().optional(),
  seats: z.int(),
});
export type JourneyOffer = z.infer<typeof JourneyOffer>;

/** What a supplier says of a place to stay, beside its name and price. */
export const StayTerms = z.object({
  sleeps: z.int(),
  min_nights: z.int().optional(),
  room_type: RoomType.optional(),
  stars: z.number().optional(),
  /** What its house rules forbid, such as pets. */
  forbids: z.array(z.string()).optional(),
  breakfast: z.boolean().optional(),
  at: Coordinates.optional(),
});

/** `price` is for one unit and night. */
export const StayOffer = Offer.extend(StayTerms.shape);
export type StayOffer = z.infer<typeof StayOffer>;

/** A sight or a restaurant. `price` is for one person. */
export const PlaceOffer = Offer.extend({
  at: Coordinates.optional(),
  /** In OpenStreetMap's syntax. */
  opening_hours: z.string().optional(),
  cuisines: z.array(z.string()).optional(),
  wheelchair: z.boolean().optional(),
});
export type PlaceOffer = z.infer<typeof PlaceOffer>;

/** From one minute of a day to a later one, counted from local midnight. */
export const Span = z.tuple([z.int(), z.int()]);
export type Span = z.infer<typeof Span>;

/** When a place is open on each of the trip's days there. Days that are alike share an entry. */
export const OpenTimes = z.array(z.object({ days: z.array(z.int()), spans: z.array(Span) }));
export type OpenTimes = z.infer<typeof OpenTimes>;

/** `open` is absent when the hours are not given, or cannot be read. */
export const Venue = PlaceOffer.extend({ open: OpenTimes.optional() });
export type Venue = z.infer<typeof Venue>;

/** Offers hold only for what was asked, which `key` spells out. */
export const searchOf = <Entry extends z.ZodType>(offer: Entry) =>
  z.object({ key: z.string(), offers: z.array(offer), gaps: Gaps });

/** Where a chosen offer's price comes from. Its source and link stand beside these. */
export const Provenance = z.object({
  option_id: z.string().optional().describe("The supplier's id of what was chosen"),
  seen_at: z.iso.datetime().optional().describe("When the supplier gave it"),
  cost: Money.optional().describe("For the whole party, in the budget's currency"),
});

/** What the approver could have in place of a leg or a stay. */
export const Alternative = Provenance.extend({
  name: z.string(),
  detail: z.string().nullable(),
  difference: Money.nullable().describe("Its cost less that of the choice. Null if not costed"),
  url: z.string().nullable(),
  source: Source.nullable(),
});
export type Alternative = z.infer<typeof Alternative>;
