// The part that a name has in a sentence, from the preposition, verb or label beside it.
import { COUNT } from "@tripmate/travel/parse/numbers";
import { anyOf, overlaps, pattern, type Span } from "@tripmate/travel/parse/text";
import type { Located } from "../places/locate.ts";
import type { Sheet } from "../sheet.ts";
import type { Name } from "./names.ts";
import { AREA_WORDS } from "./words.ts";

export type Role =
  | "origin"
  | "home"
  | "return_from"
  | "avoid"
  | "first"
  | "last"
  | "only"
  | "stop"
  | "see"
  | "lodge"
  /** Where somebody else is, or near which something is: a stop only for want of another. */
  | "hint"
  /** A person, a comparison or a change of planes. */
  | "aside"
  | "none";

export interface Cast extends Name {
  role: Role;
  /** The words that give it its role. */
  cue: Span;
  /** The name before it in a list, whose role it shares. */
  follows: Cast | null;
}

const LEAD_IN = String.raw`[ :=-]{1,3}(?:(?:the|of|${[...AREA_WORDS].join("|")}) ){0,4}["(]?$`;
const WE = "(?:i'?m|i am|we'?re|we are)";
/** "A 5-day trip to" is none. */
export const DAY_TRIP = String.raw`(?:(?<!${COUNT}[ -])day[ -]?trip|excursion) (?:out )?to`;
const KIN = String.raw`(?:parents?|family|friends?|relatives|in-laws|sister|brother|son|daughter|mum|mom|dad|(?:girl|boy)friend|partner|wife|husband|cousin|aunt|uncle|grand\w+|colleagues?|clients?|customers?|office|who)`;

/** The small words that may stand between a negation and what it denies. */
const LIGHT = anyOf(String.raw`
  the, any, all, more, a, an, too, so, many, much, want, wanna, like, need, into, interested, in, care, for, about, big, on,
  from(?<=(?:not|than|of) from), really, fans?, of, enjoy, to, go(?:ing)?, feeling, luxur\w+, visit(?:ing)?, see(?:ing)?, do(?:ing)?, fly(?:ing)?, tak(?:e|ing), us(?:e|ing), sleep(?:ing)?, by, include, bother(?:ed)?,
  with, keen, fancy, plan(?:ning)?, intend(?:ing)?, be, have, even, stop(?:ping)?, stay(?:ing)?, at, near, anywhere, out, us, me, that, those, people, person, \w+(?: \w+)? (?:or|nor), art`);
const DENIAL = anyOf(String.raw`
  no, not, \w+n'?t(?<=(?:do|does|ca|wo|would|is|are|did)n'?t), cannot, never, without, avoid(?:ing)?, skip(?:ping)?, except(?: for)?, exclud(?:e|ing), hates?,
  dislike, fewer, less, nothing, none, zero, (?:anything|anywhere|everything|all) but, other than, apart from, instead of, in place of, rather than,
  drop, remove, cut, lose, scrap, ditch, forget, cancel, axe, delete, leave out, take out, get rid, off, fear, afraid, scared, bans?, sick, tired, bored, too (?:many|much), too \w+ for, (?:can't|cannot) stand`);
const DENIED = pattern`\b${DENIAL}:?(?: ${LIGHT}){0,6}:? $`;
export const DOUBLE_NEGATIVE = pattern`(?:\b(?:not|never|cannot)|n'?t)(?: want to| to)? (?:miss|skip|drop|remove|cut|lose|forget|leave out|mind)\b|\bwhy not\b|(?:n'?t|not)\b.{0,25}\bwithout\b`;
const DENIED_AFTER = pattern`^ (?:(?:is|are)(?: not|n'?t) (?:needed|necessary|wanted|for (?:us|me)|(?:our|my) thing|worth)|can go\b|(?:is |are )?out\b(?! of| on| \d| \w+ \d)|off the|(?:is|are|'s) too (?:dear|pricey|expensive|crowded|touristy|hot|cold)|bores?\b|do(?:es)?(?: not|n'?t) (?:interest|appeal))`;

/** The words that deny a span, before or after it, if any do. */
export function denialOf(sheet: Sheet, span: Span): Span | null {
  // A label ends its clause with a colon, and still bears on what follows.
  const { sentence } = sheet.clauseOf(span);
  const before = sheet.before(
    span,
    /: $/.test(sheet.before(span, sentence)) ? sentence : undefined,
  );
  const denial = DENIED.exec(before)?.[0];
  if (denial && !DOUBLE_NEGATIVE.test(before)) {
    return { start: span.start - denial.length, end: span.start };
  }
  const after = DENIED_AFTER.exec(sheet.after(span))?.[0];
  return after ? { start: span.end, end: span.end + after.length } : null;
}

const cue = (role: Role, words: string): [Role, RegExp] => [
  role,
  pattern`\b${anyOf(words)}${LEAD_IN}`,
];

/** The first that matches counts. */
const CUES = [
  cue(
    "aside",
    `hi, hello, hey, dear, thanks, thank you, cheers, named, called, name is, this is, ${WE}, than, (?<!(?:'d|would|i|we) )like,
    similar to, citizens? of, passport from, originally from, (?:connect\\w+|chang\\w+(?: planes)?) (?:in|at), (?:fly\\w*|flights?|probably|possibly|routed|routing) (?:via|through)`,
  ),
  cue(
    "hint",
    `${KIN}(?:'s)?(?: (?:is|are|who|all|now|still))? (?:in|liv\\w+ in|based in|stud\\w+ in|works? in), (?:s?he|they)(?:'s|'re| lives?| is| are) in,
    near(?:er)?(?: to)?, close to, outside, day[ -]trips from, (?:with|and|plus|including|as) a day[ -]trip from, hours? from, layover in`,
  ),
  cue(
    "return_from",
    String.raw`(?<=\binbound [^.]{1,70})outbound, (?:home|back|return(?:ing)?)(?: flight| leg| journey)?(?: is)? (?:from|out of|via),
    (?<=\b(?:into|in to|land\w* in|touch\w* down|arriv\w+|in via) [^.]{1,70})(?:out (?:of|from|via)|(?:leav|depart)\w*(?: from)?)`,
  ),
  cue(
    "origin",
    `from, leav(?:e|ing), depart(?:s|ing)?, out of, ex,
    (?:departure|origin|start(?:ing)? (?:point|city|airport))(?: city| airport| point)?(?: is| to| should be| will be)?`,
  ),
  cue(
    "home",
    `(?:live|living|based|located|currently|resident|work|working) (?:in|near), ${WE} (?:stuck |now |over )?in, (?:home|back) (?:to|in), return(?:ing)? to,
    home(?:town| airport| city| base)?(?: is|'s)?, (?:moved?|moving|relocat\\w+) (?:house )?to(?<=\\b(?:i|we|'ve|have|just) .*)`,
  ),
  cue(
    "first",
    `(?:fly\\w* |get\\w* |^ ?)(?:into|in to), inbound, land\\w* (?:in|at), arriv\\w*(?: in| at| into)?, touch\\w* down in, (?:start|begin|kick)\\w*(?: off)? (?:in|with|at), first(?: stop| to)?(?: is)?`,
  ),
  cue(
    "last",
    `(?:end|finish|wrap)\\w*(?: up| off| it| the trip)? (?:in|with|at|on), lastly, last stop(?: is)?`,
  ),
  cue(
    "only",
    `(?:only|just)(?: (?:want|wanted|go to|visit|do|stay in|keep|to))*, destination (?:to|should be), make it, (?:rather|prefer to) (?:go to|do|visit),  same (?:thing |trip )?(?:but )?(?:for|in|to), (?:whole time|all \\w+ \\w+) in`,
  ),
  cue(
    "lodge",
    `stay(?:ing)? at, (?:put|book) (?:us|me) (?:at|in|into), (?:hotel|stay|accommodation) (?:to|should be|is), at(?= the)`,
  ),
  cue(
    "see",
    `see(?:ing)?, ${DAY_TRIP}, tour of, tickets (?:for|to), must[ -]sees?, miss, climb, squeeze in, fit in`,
  ),
  cue(
    "stop",
    `(?<!\\b(?:want|like|love|need|have|hop\\w+|how|able|happy|not|closer|next|nice) )to, in, visit(?:ing)?, explor(?:e|ing), tour(?:ing)?, cover(?:ing)?,
    add(?:ing)?, includ(?:e|ing), keep, destinations?(?: is| are)?, where, stops?(?: at)?, around, round, across, through, between, do, then, via, into,
    (?:what|how) about, set on, (?:down|up|days?|time|relax\\w*) on, picked, chosen?, settled on, decided on, squeeze, (?:trip|days?|nights?|weeks?|weekend) (?:at|on|for), also, plus, (?:swap|replace|switch|change|trade)\\w* .{2,40} (?:for|with)`,
  ),
];
const SWAPS_OUT = pattern`\b(?:swap|replace|switch|change|trade)(?: it)?(?: out| from)?${LEAD_IN}`;
const CUES_AFTER: [Role, RegExp][] = [
  ["home", pattern`^(?:[ -]based| is home)\b`],
  ["origin", pattern`^ departure\b(?! [\don])`],
  [
    "first",
    pattern`^ (?:(?:should |to )?(?:comes?|go|be) )?(?:first\b(?! time| class| thing)|at the (?:start|beginning))`,
  ],
  [
    "last",
    pattern`^ (?:(?:should |to )?(?:comes?|go|be) )?(?:last\b(?! \w)|afterwards|(?:on )?(?:at|to|for|till|until) (?:the end|last))`,
  ],
  [
    "only",
    pattern`^ (?:only(?! (?!please|pl[sz]|then|this|now|for)\w)|instead(?! of)|(?:for )?the whole (?:time|trip))\b`,
  ],
  [
    "stop",
    pattern`^ (?:too|as well|instead of|in place of|rather than|in between|trip|holiday|vacation|itinerary|tour|getaway|break)\b`,
  ],
];

const CONJUNCTION = anyOf(
  String.raw`and, or, then, plus, also, maybe, finally, followed by, on to, to, &, \+`,
);
const LIST_LINK = pattern`^(?: (?:islands?|city))?\)? ?(?:[,/;+&>-] ?)?(?:${CONJUNCTION},? ){0,3}(?:the )?$`;

function ownRole(
  sheet: Sheet,
  name: Name,
  lengths: readonly Span[],
  editing: boolean,
): Pick<Cast, "role" | "cue"> {
  const denial = denialOf(sheet, name);
  // "A night fewer in Rome" and "cut Rome to two nights" are about the time there.
  const isShortened =
    denial &&
    /\b(?:cut|fewer|less|off)\b/i.test(sheet.slice(denial)) &&
    lengths.some((length) => sheet.clauseOf(length) === sheet.clauseOf(name));
  const isByAnotherWay =
    denial && sheet.found.some((found) => found.claim.kind === "mode" && overlaps(found, denial));
  const isComplaint = denial && editing && /\btoo\b/i.test(sheet.slice(denial));
  if (denial && !isShortened && !isByAnotherWay && !isComplaint) {
    return { role: "avoid", cue: denial };
  }
  // A label ends its clause with a colon, so cues are sought in the whole sentence.
  const before = sheet.before(name, sheet.clauseOf(name).sentence);
  const after = sheet.after(name);
  const spanBefore = (words: string) => ({ start: name.start - words.length, end: name.start });
  const swap = SWAPS_OUT.exec(before)?.[0];
  if (swap && /^ (?:out )?(?:for|with|to)\b/i.test(after)) {
    return { role: "avoid", cue: spanBefore(swap) };
  }
  const [role, words] =
    CUES.map(([one, phrase]) => [one, phrase.exec(before)?.[0]] as const).find(
      ([, found]) => found,
    ) ?? [];
  const [late, lateWords] =
    CUES_AFTER.map(([one, phrase]) => [one, phrase.exec(after)?.[0]] as const).find(
      ([, found]) => found,
    ) ?? [];
  if (late && lateWords && (!role || (["stop", "aside"].includes(role) && late !== "stop"))) {
    return { role: late, cue: { start: name.end, end: name.end + lateWords.length } };
  }
  return { role: role ?? "none", cue: spanBefore(words ?? "") };
}

/** Gives each name its role. In a list, a name has the role of the one before it. */
export function castNames(
  sheet: Sheet,
  names: readonly Name[],
  lengths: readonly Span[],
  editing = false,
): Cast[] {
  const cast: Cast[] = [];
  for (const name of names) {
    const previous = cast.at(-1);
    const own = ownRole(sheet, name, lengths, editing);
    const link =
      previous && name.start - previous.end < 30 ? sheet.text.slice(previous.end, name.start) : ".";
    const isListed =
      previous &&
      !["origin", "home"].includes(previous.role) &&
      LIST_LINK.test(link) &&
      (link !== " " || name.prominent);
    const inherits =
      isListed &&
      (own.role === "none" || (own.role === "stop" && previous.role === "only")) &&
      !(previous.role === "avoid" && /to /i.test(link));
    const shared =
      previous && ["first", "last", "return_from"].includes(previous.role)
        ? "stop"
        : previous?.role;
    cast.push({
      ...name,
      ...own,
      role: inherits && shared ? shared : own.role,
      follows: isListed ? previous : null,
    });
  }
  return cast;
}

export interface NamedStop extends Cast {
  located: Located | null;
}
