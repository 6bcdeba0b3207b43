// Earlier versions wrote settings and other inner words into plans. A stored plan cannot be changed,
// since its approval holds its hash, so those sentences are reworded when it is shown.
import type { Plan } from "@tripmate/contracts";

const SOME_DETAILS = "Some details could not be looked up.";
const WIKIVOYAGE = "Sights and stays were not checked against Wikivoyage.";
const SEARCH =
  /^(.*?) (?:could not be asked for|gave no) ((?:journey|stay|sight|restaurant)s\b.*?): .*/;

const OLD_GAPS: [RegExp, string][] = [
  [
    /^AviationStack (was not asked|gave no answer): .*/,
    "Airlines and airport names were not checked.",
  ],
  [/^Tavily (was not asked|gave no answer): .*/, "The web was not searched for hotels."],
  [/^Wikivoyage (was not asked|sent |reported |.*\(HTTP \d).*/, WIKIVOYAGE],
  [
    /^(Open-Meteo|OpenWeatherMap) (was not asked|sent |.*\(HTTP \d).*/,
    "Live weather from $1 was not available.",
  ],
  [/^Frankfurter .*, so exchange rates /, "Exchange rates "],
  [/^The \S+ server (was not asked|gave no answer|could not be asked).*/, SOME_DETAILS],
  [/^No (MCP server that|supplier was asked:) .*/, SOME_DETAILS],
  [SEARCH, "$1 could not be searched for $2."],
  [/^Left out for want of an id or a name/, "Left out as incomplete"],
];

const OLD_PHRASES: [RegExp, string][] = [
  [/ \(\w+\)( is missing from this plan\.).*/s, "$1"],
  [/The atlas knows no airport near/g, "No airport is known near"],
  [/The atlas does not know the (public holidays of .*)\./, "The $1 are not known."],
  [/The atlas has no place called ("[^"]*")/g, "No place called $1 is known"],
  [/ in the atlas is in /g, " that is known is in "],
  [/is in no finding(, and is not marked so)?/g, "comes from no known source"],
  [/is from a finding or marked/, "has a source or is marked"],
  [/Without a model, these words are not/g, "These words were not"],
  [/The model's tip:/, "AI-written tip:"],
  [/The model(?='s re| (took|passed|quoted|read|planned) )/g, "The planner"],
  [/the planner's model/g, "the planner"],
  [/The (\w+) agent ran\./g, "The plan has its $1 details."],
  [/The (\w+) agent did not run\./g, "The plan has no $1 details."],
  [/the (\w+) agent's findings/g, "its $1 details"],
];

const reworded = (text: string): string =>
  OLD_PHRASES.reduce((rest, [old, plain]) => rest.replace(old, plain), text);

function rewordedGaps(gaps: readonly string[]): string[] {
  const plain = gaps.map((text) => {
    const known = OLD_GAPS.find(([old]) => old.test(text));
    return known ? text.replace(...known) : reworded(text);
  });
  return [...new Set(plain)];
}

const withPlainDetail = <Part extends { detail: string }>(part: Part): Part => ({
  ...part,
  detail: reworded(part.detail),
});

/** A plan of this version comes back equal to what it was. */
export function inPlainWords(plan: Plan): Plan {
  const { requirements } = plan;
  return {
    ...plan,
    ...(requirements && { requirements: requirements.map(withPlainDetail) }),
    flights: plan.flights.map((leg) => ({ ...leg, note: leg.note && reworded(leg.note) })),
    checks: plan.checks.map(withPlainDetail),
    gaps: rewordedGaps(plan.gaps),
    assumptions: plan.assumptions.map(reworded),
    changes: plan.changes.map(reworded),
  };
}

/** An approval's summary gave each failed check as "name (detail);", and the last with a full stop. */
export function rewordedSummary(summary: string, failedChecks: readonly string[]): string {
  const names = failedChecks.filter((name) => /^\w+$/.test(name));
  const ending = String.raw`\)(?:;(?= \w+ \()|\.(?= |$))`;
  const namedCheck = new RegExp(String.raw`(?<=[:;] )(?:${names.join("|")}) \((.*?)${ending}`, "g");
  return reworded(summary.replace(namedCheck, (_, detail: string) => reworded(detail)));
}
