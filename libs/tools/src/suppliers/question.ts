import {
  OFFER_TOOLS,
  type OfferToolName,
  type SearchName,
  type ToolInput,
} from "@tripmate/contracts";

/** One search, with the words for it in a gap. */
export interface Question {
  search: SearchName;
  /** All of them. An operator's supplier gets only those of its contract. */
  args: Record<string, unknown>;
  /** Such as "journeys". */
  things: string;
  /** Such as "journeys from Rome to Florence on 2027-04-03". */
  subject: string;
  /** Set when there are no dates to ask about. */
  undatedGap: string | null;
  /** False for a leg that is not to be flown. */
  isForAdapter: boolean;
}

export const SEARCH_BEHIND: Record<OfferToolName, SearchName> = {
  journey_offers: "search_journeys",
  stay_offers: "search_stays",
  place_offers: "search_places",
};

function aboutJourneys(args: ToolInput<"journey_offers">): Omit<Question, "search"> {
  const { from, to, date, airports } = args;
  return {
    args,
    things: "journeys",
    subject: `journeys from ${from.name} to ${to.name} on ${date ?? ""}`,
    undatedGap: date ? null : "Without dates there are no fares, so no supplier was asked.",
    isForAdapter: airports !== null,
  };
}

function aboutStays(args: ToolInput<"stay_offers">): Omit<Question, "search"> {
  const { place, check_in, check_out } = args;
  const isDated = check_in !== null && check_out !== null;
  return {
    args,
    things: "stays",
    subject: `stays in ${place.name} from ${check_in ?? ""} to ${check_out ?? ""}`,
    undatedGap: isDated
      ? null
      : "Without dates there are no room prices, so no supplier was asked.",
    isForAdapter: true,
  };
}

function aboutPlaces(args: ToolInput<"place_offers">): Omit<Question, "search"> {
  const things = `${args.kind}s`;
  const subject = `${things} in ${args.place.name}`;
  return { args, things, subject, undatedGap: null, isForAdapter: true };
}

const READERS = {
  journey_offers: OFFER_TOOLS.journey_offers.input.transform(aboutJourneys),
  stay_offers: OFFER_TOOLS.stay_offers.input.transform(aboutStays),
  place_offers: OFFER_TOOLS.place_offers.input.transform(aboutPlaces),
};

/** Undefined for input that does not fit the tool. */
export function questionOf(tool: OfferToolName, input: unknown): Question | undefined {
  const about = READERS[tool].safeParse(input).data;
  return about && { ...about, search: SEARCH_BEHIND[tool] };
}
