import type { RequirementOutcome, RequirementStatus } from "@tripmate/contracts";

/** A stretch of the request, with the requirement that marks it, if one does. */
export interface Passage {
  text: string;
  requirement: RequirementOutcome | undefined;
}

export const GRAVEST_FIRST: RequirementStatus[] = [
  "unmet",
  "unread",
  "unchecked",
  "met",
  "set_aside",
];

type Placed = RequirementOutcome & { offset: number };

/** Whether the quote stands in the request where it says that it does. */
export function isPlacedIn(query: string, requirement: RequirementOutcome): requirement is Placed {
  const { source, offset, quote } = requirement;
  return source === "request" && offset !== null && quote !== "" && query.startsWith(quote, offset);
}

/** The whole request, cut where its mark changes. Where quotes overlap, the gravest marks it. */
export function markRequest(query: string, requirements: RequirementOutcome[]): Passage[] {
  const placed = requirements.filter((requirement) => isPlacedIn(query, requirement));
  const marks = new Array<RequirementOutcome | undefined>(query.length).fill(undefined);
  for (const status of GRAVEST_FIRST.toReversed()) {
    for (const one of placed.filter((requirement) => requirement.status === status)) {
      marks.fill(one, one.offset, one.offset + one.quote.length);
    }
  }

  const passages: Passage[] = [];
  for (const [at, requirement] of marks.entries()) {
    const last = passages.at(-1);
    if (last && last.requirement === requirement) last.text += query.charAt(at);
    else passages.push({ text: query.charAt(at), requirement });
  }
  return passages;
}
