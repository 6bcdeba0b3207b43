// The cuisines to be eaten. A people's name is one only beside a word of food or eating.
import { sameName } from "@tripmate/travel/names";
import { anyOf, findAll, pattern, type Match } from "@tripmate/travel/parse/text";
import { allOf } from "@tripmate/travel/requirements";
import type { Sheet } from "../sheet.ts";
import type { Claim, Setting } from "../statement.ts";
import { DISHES, foodOf, PEOPLES } from "./cuisine-names.ts";
import { AND_OR, hasStrayNegation, stanceOn, type Stance } from "./stance.ts";
import { FUNCTION_WORDS } from "./words.ts";

const FOOD = anyOf(
  "(?:street )?foods?, cuisines?, restaurants?, meals?, dinners?, lunch(?:es)?, dishes, cooking, takeaways?, fare, eater(?:y|ies)",
);
const SOME =
  "(?:(?:an?|some|both|good|great|proper|real|authentic|fresh|traditional|local|nice|decent|at least one) ){0,3}";
const EATS = String.raw`(?:eat(?:ing)?|din(?:e|ing)(?: on)?|tast(?:e|ing)|sampl(?:e|ing)|crav(?:e|ing)|${FOOD}(?: \w+){0,3}(?::|,? (?:like|such as|including|especially)))`;
const TRIES = "(?:try(?:ing)?|have|get|grab|fancy|go(?: out)? for)";
/** "Korean barbecue" is one cuisine, the first. */
const ITEM = `(?:(?:north|south)(?:ern)? )?(?:${PEOPLES}(?: ${DISHES})?|${DISHES})`;
const HOW_OFTEN = String.raw`(?: (?:for |on )?(?:at least )?(?:once|one (?:night|evening|day|meal|of the (?:nights|days|evenings))|at some point))`;
const LIST = pattern`\b(?:(?<verb>${EATS}|${TRIES}) )?${SOME}(?<items>${ITEM}(?:${AND_OR}${SOME}${ITEM}){0,11})(?<noun> (?:for )?${FOOD})?(?<often>${HOW_OFTEN})?(?![\p{L}-])`;
const NAME = pattern`\b(?:(?<people>${PEOPLES})(?: ${DISHES})?|${DISHES})\b`;
const DISH = pattern`\b${DISHES}\b`;
/** Food as something to see or to learn, and a dish in a proper name. */
const NO_MEAL =
  /^ (?:[Tt]ours?|class(?:es)?|courses?|lessons?|markets?|festivals?|making|\p{Lu}\p{Ll})/u;
/** A meal with a day or an hour is an event too, so its noun is left to be read. */
const IS_FIXED = pattern`^ (?:on|at|for) (?:the )?(?:day|first|last|\d|\w+day\b)`;

function namesIn(items: string): string[] {
  return findAll(items, NAME).map(({ text, groups: { people } }) =>
    people
      ? people.toLowerCase().replace(/\b\p{L}/gu, (initial) => initial.toUpperCase())
      : text.toLowerCase(),
  );
}

function isOfFood(sheet: Sheet, list: Match, asked: readonly string[]): boolean {
  const { verb, items = "", noun, often } = list.groups;
  const after = sheet.after(list);
  if (NO_MEAL.test(after) && !often) return false;
  if (noun ?? DISH.test(items)) return true;
  // With another noun after it, the name describes that: "try Thai massage".
  const next = /^ (\p{L}+)/u.exec(after)?.[1]?.toLowerCase();
  if (next && !often && !FUNCTION_WORDS.has(next)) return false;
  return (
    Boolean(verb ?? often) ||
    namesIn(items).some((name) => asked.some((one) => sameName(one, name)))
  );
}

function claimOf(name: string, { is }: Stance): Claim {
  if (is === "refused") return { kind: "avoid", name: foodOf(name), place: null };
  return is === "wanted" ? { kind: "cuisine", name } : { kind: "waive", of: "cuisine", name };
}

export function readCuisines(sheet: Sheet, { requirements }: Setting): void {
  const asked = allOf(requirements, "cuisine").map(({ name }) => name);
  for (const list of findAll(sheet.rest(), LIST)) {
    if (!isOfFood(sheet, list, asked)) continue;
    const { items = "", noun = "", often } = list.groups;
    const isEvent = !often && IS_FIXED.test(sheet.after(list));
    const stance = stanceOn(sheet, {
      start: list.start,
      end: list.end - (isEvent ? noun.length : 0),
    });
    if (stance.is === "permitted" || hasStrayNegation(sheet, stance)) continue;
    sheet.state(
      namesIn(items).map((name) => claimOf(name, stance)),
      stance,
    );
  }
}
