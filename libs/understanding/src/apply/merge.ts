// Which requirement takes the place of which.
import { isDeepStrictEqual } from "node:util";
import type { Requirement } from "@tripmate/contracts";
import { foodOf } from "@tripmate/reading/rules/cuisine-names";
import { isByHand } from "@tripmate/travel/edits/in-force";
import { mentions, nameKey, sameName } from "@tripmate/travel/names";
import { isAtOrIn, isSamePlace } from "@tripmate/travel/places";
import { replacedBy } from "@tripmate/travel/requirements";
import { editEndsWords, wordsEndEdit } from "./edits-and-words.ts";
import type { ClaimOf } from "./relative.ts";

/** Requirements with one key cannot hold together. Null for those that never clash. */
export function keyOf(one: Requirement): string | null {
  switch (one.kind) {
    case "avoid":
      return one.stop ? `at:${one.stop}:${one.name}` : `name:${nameKey(one.name)}`;
    case "sight":
      return one.at ? `at:${one.at.stop}:${one.name}` : `name:${nameKey(one.name)}`;
    case "stop":
    case "interest":
      return `name:${nameKey(one.name)}`;
    case "journey":
      return `journey:${one.from}:${one.to}`;
    case "cuisine":
      return `name:${nameKey(foodOf(one.name))}`;
    case "must_allow":
      return `allow:${one.name}`;
    case "room_type":
      return one.wanted === false ? `not:${one.room_type}` : one.kind;
    case "mode":
      return `mode:${one.mode}`;
    case "light_day":
      return `day:${one.day}`;
    case "stay":
      return `stay:${one.stop ?? one.name}`;
    case "origin":
    case "return_from":
    case "dates":
    case "length":
    case "party":
    case "rooms":
    case "budget":
    case "style":
    case "hotel_class":
    case "cabin":
    case "arrival":
    case "departure":
    case "pace":
      return one.kind;
    default:
      return null;
  }
}

export function saysTheSame(a: Requirement, b: Requirement): boolean {
  if (a.kind === "dates" && b.kind === "dates") {
    return (["start", "end"] as const).every((edge) => !a[edge] || !b[edge] || a[edge] === b[edge]);
  }
  // How a thing was said is no part of what it asks for.
  const bare = { quote: "", source: "", offset: 0, notes: [], choices: [], doubt: "", slack: 0 };
  return isDeepStrictEqual({ ...a, ...bare }, { ...b, ...bare });
}

/** Whether ruling something out also ends an earlier wish for it, or for a part of it. */
function rulesOut(
  { name, place }: Extract<Requirement, { kind: "avoid" }>,
  old: Requirement,
): boolean {
  switch (old.kind) {
    case "stop":
    case "return_from":
      return Boolean(place && old.place && isAtOrIn(place, old.place));
    case "order":
      return old.names.includes(name);
    case "sight":
      return mentions(old.name, name) || Boolean(place && old.town && isSamePlace(place, old.town));
    case "cuisine":
      return sameName(old.name, name);
    case "stay":
    case "other":
      return mentions(old.name ?? "", name);
    default:
      return false;
  }
}

/** Whether a requirement of a later text ends one of an earlier text. */
export function replaces(fresh: Requirement, old: Requirement): boolean {
  const key = keyOf(fresh);
  const oldKey = old.kind === "other" ? old.about : keyOf(old);
  if (key !== null && key === oldKey) return true;
  if (isByHand(fresh)) return !isByHand(old) && editEndsWords(fresh, old);
  if (isByHand(old) && wordsEndEdit(fresh, old)) return true;
  switch (fresh.kind) {
    case "avoid":
      return rulesOut(fresh, old);
    case "sight":
    case "stay":
      return old.kind === "avoid" && mentions(fresh.name, old.name) && !old.place && !old.stop;
    case "mode":
      return old.kind === "mode" && fresh.wanted && old.wanted;
    case "order":
      return (
        old.kind === "order" ||
        (old.kind === "return_from" &&
          (fresh.anchor === "last" || fresh.names.includes(old.place.name)))
      );
    case "room_type":
      return old.kind === "room_type" && old.room_type === fresh.room_type;
    case "cuisine":
    case "must_allow":
      // A list in `trip` is the whole list, where words add to it.
      return fresh.source === "trip" && old.kind === fresh.kind;
    case "style":
      return old.kind === "hotel_class";
    case "purpose":
      return old.kind === "purpose";
    default:
      return false;
  }
}

/** Whether a waiver ends a requirement. To need no dorm is not to lift a ban on them. */
export function waives({ of, name }: ClaimOf<"waive">, old: Requirement): boolean {
  if (old.kind !== of) return false;
  if (name === null) return true;
  return old.kind === "room_type"
    ? old.room_type === name && old.wanted !== false
    : sameName(old.name, name);
}

/** The submitter's words stay on the plan, so that an approver sees what became of them. */
export function retired(
  { quote, source, offset, kind }: Requirement,
  by: Requirement,
): Requirement[] {
  if (source === "feedback" || source === "edit" || kind === "context") return [];
  return [{ kind: "context", quote, source, offset, reason: replacedBy(by.quote) }];
}

/** Two statements of one text that cannot both hold: the later is followed, and the earlier flagged. */
export function contradicted(old: Requirement, by: Requirement): Requirement {
  const { quote, source, offset } = old;
  const reason = `It disagrees with "${by.quote}", which is followed.`;
  return {
    kind: "other",
    quote,
    source,
    offset,
    reason,
    about: keyOf(by) ?? by.kind,
    choices: [quote, by.quote],
  };
}
