import { anyOf, overlaps, pattern, textBefore } from "@tripmate/travel/parse/text";
import { findInterests, findPurpose } from "../reading/tastes.ts";
import { without, type Draft } from "./draft.ts";

const WANTS = anyOf(`
  more, add, include, some, focus, love, like, prefer, want, need, into, enjoy, make it, be, are,
  is, am, we're, i'm`);
const ASKS_FOR_MORE = pattern`\b${WANTS}\b[^.;!?]*$`;
const STATES_A_PURPOSE = pattern`\b(?:is|it's|make it|for)(?: (?:a|an|our|my|now))* $`;

/** "More museums", "no nightlife", "it is a business trip". */
export function editTastes(draft: Draft, text: string): void {
  const { reading } = draft;
  const unread = findInterests(text).filter(
    (taste) => !draft.understood.some((span) => overlaps(span, taste)),
  );
  for (const taste of unread) {
    if (taste.wanted && !ASKS_FOR_MORE.test(textBefore(text, taste))) continue;
    reading.preferences = [
      ...without(reading.preferences, taste.name),
      ...(taste.wanted ? [taste.name] : []),
    ];
    reading.wishes.avoid = [
      ...without(reading.wishes.avoid, taste.name),
      ...(taste.wanted ? [] : [taste.name]),
    ];
    draft.understood.push(taste);
  }
  const purpose = findPurpose(text);
  if (purpose && STATES_A_PURPOSE.test(textBefore(text, purpose))) {
    reading.purpose = purpose.name;
    draft.understood.push(purpose);
  }
}
