// The type of room that is asked for or ruled out: a whole home, a private room or a shared one.
import { RoomType } from "@tripmate/contracts";
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import { anyOf, BLANK, findAll, overlaps, pattern, type Span } from "@tripmate/travel/parse/text";
import { spanOf, type Sheet } from "../sheet.ts";
import type { Claim } from "../statement.ts";
import type { Name } from "./names.ts";
import { hasStrayNegation, stanceOn, type Stance } from "./stance.ts";

const HOME = anyOf(
  "apartment, apt, villa, cottage, condo, chalet, holiday (?:home|let), flat(?! (?:rate|fee|walk|route|ground|terrain))",
);
/** These are homes only when said to be whole: "a place" may be anything. */
const ANY_HOME = `(?:${HOME}|house|home|place|cabin|airbnb|unit|property|rental)`;
const DESCRIBED = `(?:(?:nice|small|big|quiet|central|cosy|serviced|rented|self[ -]catering|${COUNT}[ -]bed(?:room)?|${BLANK}+) ){0,2}`;
const RENTS = "(?:rent(?:ing)?|stay(?:ing)? in|prefer|no)";

const WORDS: Record<RoomType, string> = {
  entire:
    anyOf(`(?:entire|whole|(?:our|my) own|private|self[ -]contained) ${ANY_HOME}s?(?:/apt)?(?: to (?:ourselves|myself))?, entire rooms?,
    ${ANY_HOME} (?:all )?(?:to (?:ourselves|myself)|of (?:our|my) own), (?:${RENTS} )?an? ${DESCRIBED}${HOME}, rent(?:ing)? an? (?:house|cabin),
    (?<=\\b${RENTS} |^|[,.:] )${HOME}s?, self[ -]catering, (?<=room type:? )entire`),
  private:
    anyOf(`(?:(?<count>${COUNT}) )?private (?:double |twin |single |hotel )?(?:bed)?rooms?, (?:our|my) own (?:bed)?rooms?,
    room (?:to (?:ourselves|myself)|of (?:our|my) own), (?<=room type:? )private`),
  shared:
    anyOf(`(?:bed in an? )?(?:(?:hostel|shared|mixed) )?dorm(?:itory|itories|s)?(?: beds?| rooms?)?, (?:non-)?shared (?:bed)?rooms?, shared accommodations?,
    shar(?:e|ing) (?:a )?rooms? with (?:strangers|others|other people), (?<=room type:? |rooms? (?:\\S+ ){1,2}be |rooms? (?:that|which) (?:is|are)(?: not|n't) )shared`),
};

/** What is booked, owned, visited or already in the draft is no wish. */
const NOT_A_WISH = pattern`\b(?:booked|rented|already|(?<!(?:to|must|can we|could we|rather) )(?:have|has|own)|see|visit|tour)(?: an?| the)? $|\bthe $`;
const OTHER_STAY = pattern`\b(?:hotel|hostel|guesthouse|b&b)s? or(?: an?)? $|^ or (?:an? )?(?:hotel|hostel|guesthouse|b&b)`;

type Mention = Stance & { type: RoomType; count: string | undefined };

function mentionsIn(sheet: Sheet, names: readonly Span[]): Mention[] {
  const mentions: Mention[] = [];
  for (const type of RoomType.options) {
    for (const match of findAll(sheet.rest(), pattern`\b${WORDS[type]}\b`)) {
      const [before, after] = [sheet.before(match), sheet.after(match)];
      const isInAName = names.some((name) => overlaps(name, match) && name.end > match.end);
      const isNoWish = NOT_A_WISH.test(before) && !/^(?:whole|entire)|selves$/i.test(match.text);
      if (isInAName || isNoWish || /\b(?:booked|already)\b/i.test(before)) continue;
      if (OTHER_STAY.test(before) || OTHER_STAY.test(after)) continue;
      const stance = stanceOn(sheet, match);
      if (hasStrayNegation(sheet, stance)) continue;
      const is = /^non-/i.test(match.text) ? "refused" : stance.is;
      mentions.push({ ...stance, is, type, count: match.groups["count"] });
    }
  }
  return mentions.sort((a, b) => a.start - b.start);
}

function claimOf({ is, type }: Mention, editing: boolean): Claim {
  if (is === "refused") return { kind: "room_type", room_type: type, wanted: false };
  if (is === "unneeded") return { kind: "waive", of: "room_type", name: type };
  // Whoever will take a dorm will take any room. Said of a draft, another type that will do is the one to have.
  const isPermission = is === "permitted" && (type === "shared" || !editing);
  return isPermission
    ? { kind: "waive", of: "room_type", name: null }
    : { kind: "room_type", room_type: type };
}

/** "A flat or a private room" rules out the third type. */
function readChoice(sheet: Sheet, [first, second]: readonly Mention[]): boolean {
  if (!first || !second || first.type === second.type || first.is === "refused") return false;
  if (!/^,? or (?:an? )?$/i.test(sheet.text.slice(first.end, second.start))) return false;
  const others = RoomType.options.filter((type) => type !== first.type && type !== second.type);
  sheet.state(
    others.map((room_type) => ({ kind: "room_type", room_type, wanted: false })),
    spanOf(first, second),
  );
  return true;
}

/** Runs after bookings are read. `names` are kept out of it: the Villa Borghese is no villa. */
export function readRoomTypes(sheet: Sheet, names: readonly Name[], editing: boolean): void {
  const mentions = mentionsIn(
    sheet,
    names.filter(({ proper, sights }) => proper || sights.length > 0),
  );
  for (const mention of mentions.slice(readChoice(sheet, mentions) ? 2 : 0)) {
    sheet.state(claimOf(mention, editing), mention);
    if (mention.count) {
      sheet.note({ kind: "rooms", count: Math.max(1, parseNumber(mention.count)) }, mention);
    }
  }
}
