// Checks the marks for a cuisine, a type of room and a house rule against their quotes.
import { RoomType } from "@tripmate/contracts";
import { anyOf, pattern } from "@tripmate/travel/parse/text";
import { allowanceNamed, WORDS_FOR } from "../rules/allowances.ts";
import { cuisineNamed, foodOf } from "../rules/cuisine-names.ts";
import type { Claim } from "../statement.ts";
import type { Checking } from "./figure-checks.ts";
import { choice, itemsIn, label, split } from "./values.ts";

const DENIED = /^no /i;
/** Words of which a quote has one, if it speaks of that type of room at all. */
const SIGNS_OF: Record<RoomType, string> = {
  entire: anyOf(
    "entire, whole, own, ourselves, myself, self, apartment, flat, villa, house, home, cottage, condo, chalet, cabin, airbnb, studio",
  ),
  private: anyOf("priva, own, ourselves, myself"),
  shared: anyOf("shar, dorm, bunk, stranger"),
};

export function checkCuisines(value: string, { evidence }: Checking): Claim[] {
  return itemsIn(value).map((item) => {
    const name = cuisineNamed(label(item.replace(DENIED, "")));
    if (!evidence.has(name)) evidence.cannotConfirm(`the cuisine ${name}`);
    return DENIED.test(value) || DENIED.test(item)
      ? { kind: "avoid", name: foodOf(name), place: null }
      : { kind: "cuisine", name };
  });
}

export function checkRoomType(value: string, { evidence }: Checking): Claim {
  const room_type = choice(value.replace(DENIED, ""), RoomType.options);
  if (!pattern`\b${SIGNS_OF[room_type]}`.test(evidence.quote)) {
    evidence.cannotConfirm(`the room type ${room_type}`);
  }
  return { kind: "room_type", room_type, ...(DENIED.test(value) && { wanted: false }) };
}

export function checkAllowances(value: string, { evidence }: Checking): Claim[] {
  return itemsIn(value).map((item) => {
    const name = allowanceNamed(label(item));
    const words = Object.entries(WORDS_FOR).find(([known]) => known === name)?.[1];
    const isNamed = words !== undefined && pattern`\b${words}\b`.test(evidence.quote);
    if (!isNamed && !evidence.has(item)) evidence.cannotConfirm(`a rule on ${name}`);
    return { kind: "must_allow", name };
  });
}

export function checkWaiver(value: string, checking: Checking): Claim[] {
  const [kind, what] = split(value);
  const of = choice(kind, ["cuisine", "must_allow", "room_type"] as const);
  if (of === "room_type") return [{ kind: "waive", of, name: null }];
  const claims = (of === "cuisine" ? checkCuisines : checkAllowances)(what, checking);
  return claims.flatMap((claim) =>
    claim.kind === of ? { kind: "waive", of, name: claim.name } : [],
  );
}
