// What the stays must allow: what is said to be allowed, what is to be done there, and a pet that comes.
import { COUNT } from "@tripmate/travel/parse/numbers";
import { anyOf, findAll, pattern, type Span } from "@tripmate/travel/parse/text";
import type { Sheet } from "../sheet.ts";
import type { Claim } from "../statement.ts";
import { allowanceNamed, WORDS_FOR } from "./allowances.ts";
import { AND_OR, hasStrayNegation, stanceOn } from "./stance.ts";

const { pets: PET, smoking: SMOKING, parties: PARTIES, children: CHILDREN } = WORDS_FOR;
const THING = `(?:${Object.values(WORDS_FOR).join("|")})`;
const ITEM = String.raw`(?:(?:young|small|large|overnight|(?:our|my|a)(?= ${PET})) )?${THING}(?: (?:under|below) (?:the age of )?${COUNT}(?: years(?: old)?)?)?`;
const ITEMS = `${ITEM}(?:${AND_OR}${ITEM}){0,5}`;
const STAY = anyOf(
  "hotels?, accommodations?, lodgings?, stays?, places?, rooms?, apartments?, flats?, cottages?, villas?, hostels?, airbnbs?, somewhere",
);
const ALLOWS =
  anyOf(String.raw`allow(?:s|ing)?(?: for| us to)?, permit(?:s|ting)?, accept(?:s|ing)?, welcom(?:es?|ing), house rules?:,
  (?:no|without) (?:ban|restrictions?|rules?) (?:on|against), (?:(?:do|does|must)(?:n't| not)) (?:ban|forbid|prohibit|restrict),
  (?<=\b${STAY}\b.{0,30})(?:suitable for|ok(?:ay)? with|fine with|takes?)`);
const IS_ALLOWED = String.raw`(?: (?:is|are|must|should|ha(?:s|ve) to|needs? to|be))* (?:allowed|permitted|welcome|accepted)`;
const FRIENDLY = "[ -]friendly";

const ALLOWED = [
  `${ALLOWS} ${ITEMS}(?! to | of )`,
  `${ITEMS}${IS_ALLOWED}`,
  `(?:${PET}|${SMOKING}|${PARTIES})${FRIENDLY}`,
  // A child-friendly trip is a taste, and no house rule.
  `${CHILDREN}${FRIENDLY}(?= ${STAY}\\b)`,
];
const DONE_THERE = [
  `(?:can|able to|allowed to|want to|like to|we|i)(?: both| all)? smoke`,
  `(?:we're|are|i'm|am|is)(?: both| all| a)? smokers?`,
  `(?<!non[ -])smoking(?= rooms?)`,
  `(?:throw|host|hold)(?:ing)? (?:an? )?(?:small )?${PARTIES}`,
  `(?:(?:can|to) (?:have|invite)|having) (?:an? )?(?!guests)(?:${PARTIES}|${WORDS_FOR.visitors}|friends over)(?: over| round)?`,
];
const RULE = pattern`\b(?:${[...ALLOWED, ...DONE_THERE].join("|")})\b`;

const OWN_PET = pattern`\b(?<link>(?:with|bring(?:ing)?|tak(?:e|ing)|and|plus|leav(?:e|ing))(?: along)? )?(?<owner>(?:our|my|the|an?) )?(?<count>${COUNT} )?(?:(?:small|big|large|little|old|family|pet) )?${PET}\b(?![ -](?:sl[ei]|caf|park|show|rac))`;
const COMES = pattern`^(?:'s| is| are| will be| will)? (?:com(?:es?|ing)|join(?:s|ing)?|travel(?:s|l?ing))\b`;
const STAYS_BEHIND = pattern`^(?:(?:'s| is| are| will| will be| can)? stay(?:s|ing)? (?:at home|home|behind|with(?: \w+){1,2})| at home| behind|(?: is| are| will| can)?(?: not|n'?t| won't| no longer)(?: be)? com(?:e|ing))\b`;

const allow = (name: string): Claim => ({ kind: "must_allow", name });
const waive = (name: string): Claim => ({ kind: "waive", of: "must_allow", name });

function readRules(sheet: Sheet): void {
  for (const rule of findAll(sheet.rest(), RULE)) {
    const stance = stanceOn(sheet, rule);
    // "No smoking allowed" asks for a ban, which is no requirement that TripMate has.
    if (stance.is === "refused" || hasStrayNegation(sheet, stance)) continue;
    const things = findAll(rule.text.replace(/friends over/i, "visitors"), pattern`\b${THING}\b`);
    const names = new Set(things.map(({ text }) => allowanceNamed(text)));
    sheet.state([...names].map(stance.is === "wanted" ? allow : waive), stance);
  }
}

function readPets(sheet: Sheet): void {
  for (const pet of findAll(sheet.rest(), OWN_PET)) {
    const { link = "", owner = "", count } = pet.groups;
    const after = sheet.after(pet);
    const upTo = (words: string): Span => ({ start: pet.start, end: pet.end + words.length });
    const behind = STAYS_BEHIND.exec(after)?.[0];
    if (behind) {
      sheet.state(waive("pets"), upTo(behind));
      continue;
    }
    const comes = COMES.exec(after)?.[0] ?? "";
    const stance = stanceOn(sheet, upTo(comes));
    if (/^leav/i.test(link) || hasStrayNegation(sheet, stance)) continue;
    const isOwned = /^(?:our|my|the)/i.test(owner);
    const isBrought = /^(?:with|bring|tak)/i.test(link) || (link !== "" && owner !== "");
    const isHad = /\b(?:have|got) $/i.test(sheet.before(pet));
    const standsAlone = sheet
      .clauseOf(pet)
      .words.every(({ start, end }) => start >= pet.start && end <= pet.end);
    if (stance.is !== "wanted") {
      if (isOwned || isBrought) sheet.state(waive("pets"), stance);
    } else if (isBrought || isHad || comes || count || standsAlone) {
      sheet.state(allow("pets"), stance);
    }
  }
}

/** Runs before the party is read: "must allow children under 10" counts nobody. */
export function readHouseRules(sheet: Sheet): void {
  readRules(sheet);
  readPets(sheet);
}
