// Earlier versions wrote settings and other inner words into plans. A stored plan cannot be changed,
// since its approval holds its hash, so those sentences are reworded when it is shown.
import type { Plan } from "@tripmate/contracts";

const FAILED = "(?:was not asked|gave no answer): .*";
const SOURCE_FAILED = String.raw`(?:was not asked, because|.*\(HTTP \d+\)|sent |reported an error).*`;
const gap = (pattern: string) => new RegExp(`^${pattern}$`, "s");

const OLD_GAPS: [RegExp, string][] = [
  [gap(`AviationStack ${FAILED}`), "Airlines and airport names were not checked."],
  [gap(`Tavily ${FAILED}`), "The web was not searched for hotels."],
  [gap(`Wikivoyage ${SOURCE_FAILED}`), "Sights and stays were not checked against Wikivoyage."],
  [gap(`(Open-Meteo|OpenWeatherMap) ${SOURCE_FAILED}`), "Live weather from $1 was not available."],
  [gap("Frankfurter .*, so exchange (rates are .*)"), "Exchange $1"],
  [gap(`(?:The .* server ${FAILED}|No MCP server .*)`), "Some details could not be looked up."],
  [
    gap(String.raw`The \S+ server could not be asked for (\w+): .*`),
    "Offers of $1 were not available.",
  ],
  [
    gap(String.raw`(.*) could not be asked for (\w+): .*`),
    "Offers of $2 from $1 were not available.",
  ],
  [gap("(.*?) gave no (.*?): .*"), "Offers of $2 from $1 were not available."],
  [gap("No supplier was asked: .*"), "Suppliers' offers were not available."],
];

const OLD_PHRASES: [RegExp, string][] = [
  [/ \(\w+\)( is missing from this plan\.).*/gs, "$1"],
  [/The atlas knows no airport near/g, "No airport is known near"],
  [/The atlas does not know the (public holidays of .*?)\./g, "The $1 are not known."],
  [/The atlas has no place called ("[^"]*")/g, "No place called $1 is known"],
  [/ in the atlas\b/g, " that is known"],
  [/is in no finding(, and is not marked so)?/g, "comes from no known source"],
  [/Without a model, these words are not/g, "These words were not"],
  [/The model's tip:/g, "AI-written tip:"],
  [/\bThe model\b/g, "The planner"],
  [/the planner's model/g, "the planner"],
  [/The (\w+) agent ran\./g, "The plan has its $1 details."],
  [/The (\w+) agent did not run\./g, "The plan has no $1 details."],
  [/the ([\w ]+?) agent's findings/g, "its $1 details"],
];

/** For a sentence of any part of a plan, or for a summary that quotes several. */
export const reworded = (text: string): string =>
  OLD_PHRASES.reduce((rest, [old, plain]) => rest.replace(old, plain), text);

export function rewordedGaps(gaps: readonly string[]): string[] {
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
