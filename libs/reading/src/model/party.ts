// The model marks each mention of people, and code adds them up.
import { TRIP_LIMITS } from "@tripmate/contracts";
import { overlaps, type Span } from "@tripmate/travel/parse/text";
import { sum } from "@tripmate/travel/sum";
import { assume } from "../assumptions.ts";
import { agesIn, takenAsAged, usualAgeOf } from "../rules/ages.ts";
import type { Claim } from "../statement.ts";
import type { Evidence } from "./evidence.ts";
import { malformed, numbersIn } from "./values.ts";

export const PARTY_KINDS = ["party", "adults", "children", "child_ages"] as const;
export type PartyKind = (typeof PARTY_KINDS)[number];

export interface Mention extends Span {
  kind: PartyKind;
  figures: number[];
  /** Whether its count rests on a word such as "we", and not on a number. */
  note: string | null;
  doubt: string | null;
  quote: string;
}

export const isPartyKind = (kind: string): kind is PartyKind =>
  PARTY_KINDS.some((name) => name === kind);

export function checkMention(
  kind: PartyKind,
  value: string,
  span: Span,
  evidence: Evidence,
): Mention {
  // Code turns months into years, as it does all arithmetic.
  const isInMonths = kind === "child_ages" && /\bmonths?\b/i.test(value);
  const figures = numbersIn(value);
  if (figures.length === 0 || !figures.every(Number.isInteger)) malformed();
  // One or two people need no number: "my wife", "my parents". Children can be counted by their ages.
  const isCount = kind !== "child_ages";
  const implied = isCount ? [1, 2] : [0];
  const ages = new Set(evidence.quote.match(/\d+/g)).size;
  for (const figure of figures) {
    const isByAges = isCount && (figure === ages || (figure === 1 && ages > 0));
    if (!isByAges) evidence.needsFigure(figure, ...implied);
  }
  const isGuess = isCount && figures.includes(2) && !evidence.figures.includes(2) && ages !== 2;
  return {
    ...span,
    kind,
    figures: isInMonths ? agesIn(value) : figures,
    quote: evidence.quote,
    note: isGuess ? `"${evidence.quote}" is counted as two people.` : null,
    doubt: evidence.doubt,
  };
}

/** A stated total stands. Otherwise each mention counts once, and children do not travel alone. */
export function partyOf(mentions: readonly Mention[]): (Claim & { kind: "party" }) | null {
  if (mentions.length === 0) return null;
  const ofKind = (kind: PartyKind) =>
    mentions.filter(
      (one, index) =>
        one.kind === kind &&
        !mentions.slice(0, index).some((other) => other.kind === kind && overlaps(one, other)),
    );
  const countOf = ({ figures }: Mention) =>
    figures.reduce((product, figure) => product * figure, 1);
  const given = ofKind("child_ages");
  const usual = ofKind("children").flatMap((one) => {
    const age = usualAgeOf(one.quote);
    const isAged = given.some((ages) => overlaps(ages, one));
    return age === undefined || isAged || countOf(one) > TRIP_LIMITS.travellers
      ? []
      : { ...one, age };
  });
  const stated = given.flatMap(({ figures }) => figures);
  const children = Math.max(stated.length, sum(ofKind("children").map(countOf)));
  const assumed = stated.length < children ? usual : [];
  const child_ages = [
    ...stated,
    ...assumed.flatMap((one) => Array<number>(countOf(one)).fill(one.age)),
  ];
  const adults = sum(ofKind("adults").map(countOf));
  const total = ofKind("party").at(-1);
  const travellers = total ? countOf(total) : Math.max(1, adults) + children;
  const writerNote = adults === 0 ? "you are counted as travelling too." : null;
  const notes = total ? [total.note] : [...mentions.map(({ note }) => note), writerNote];
  const doubt = mentions.find((mention) => mention.doubt)?.doubt;
  if (travellers < 1) return null;
  return {
    kind: "party",
    travellers,
    children: Math.min(children, travellers - 1),
    child_ages: child_ages.slice(0, children),
    notes: assume("Party", ...notes, ...assumed.map(({ quote, age }) => takenAsAged(quote, age))),
    ...(doubt && { doubt }),
  };
}
