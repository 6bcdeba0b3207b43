// Who travels, and what share of an adult's estimated price each of them pays.
import type { Brief } from "@tripmate/contracts";
import { counted, listed } from "./render/text.ts";
import { lastOf } from "./requirements.ts";
import { sum } from "./sum.ts";

type Party = Pick<Brief, "travellers" | "business" | "requirements">;

const AGE_WHEN_NOT_GIVEN = 8;
const BED_FROM_AGE = 2;
const ADULT_FROM_AGE = 12;
const MOST_IN_A_ROOM = 4;
/** What each bed beyond two adds to a room's price. */
const EXTRA_BED_SHARE = 0.2;

/** Model-written. Under `babyUntil` years the share is `baby`, and under twelve `child`. */
const SHARES = {
  flight: { babyUntil: 2, baby: 0.1, child: 0.75 },
  ground: { babyUntil: 4, baby: 0, child: 0.5 },
  food: { babyUntil: 2, baby: 0, child: 0.6 },
  activities: { babyUntil: 3, baby: 0, child: 0.7 },
};

export function partyOf({ travellers, requirements }: Party) {
  const party = lastOf(requirements, "party");
  const children = Math.min(party?.children ?? 0, travellers);
  const child_ages = party?.child_ages.slice(0, children) ?? [];
  return { adults: travellers - children, children, child_ages };
}

function agesOf(party: Party): number[] {
  const { children, child_ages } = partyOf(party);
  return Array.from({ length: children }, (_, at) => child_ages[at] ?? AGE_WHEN_NOT_GIVEN);
}

const countUnder = (age: number, party: Party) => agesOf(party).filter((own) => own < age).length;

/** How many adults' prices the party pays. */
export function adultPrices(party: Party, kind: keyof typeof SHARES): number {
  const { babyUntil, baby, child } = SHARES[kind];
  const shareAt = (age: number) => (age < babyUntil ? baby : age < ADULT_FROM_AGE ? child : 1);
  return partyOf(party).adults + sum(agesOf(party).map(shareAt));
}

const bedsFor = (party: Party) => party.travellers - countUnder(BED_FROM_AGE, party);

/** As asked for, or else two to a room with young children in their parents'. Colleagues do not share. */
export function roomsFor(party: Party): number {
  const asked = lastOf(party.requirements, "rooms")?.count;
  if (asked ?? party.business) return asked ?? party.travellers;
  const grown = party.travellers - countUnder(ADULT_FROM_AGE, party);
  return Math.max(1, Math.ceil(grown / 2), Math.ceil(bedsFor(party) / MOST_IN_A_ROOM));
}

/** What the party's average room costs, as a multiple of a room for two. */
export function roomFactor(party: Party): number {
  const rooms = roomsFor(party);
  return 1 + (Math.max(0, bedsFor(party) - 2 * rooms) * EXTRA_BED_SHARE) / rooms;
}

/** "2 travellers", or "2 adults and 1 child" */
export function describeParty(party: Party): string {
  const { adults, children } = partyOf(party);
  if (children === 0) return counted(party.travellers, "traveller");
  const young = children === 1 ? "1 child" : `${children} children`;
  return listed([...(adults > 0 ? [counted(adults, "adult")] : []), young]);
}
