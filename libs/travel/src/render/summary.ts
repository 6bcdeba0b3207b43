import type { Plan } from "@tripmate/contracts";
import { formatMoney } from "../money.ts";
import { headingsFor } from "./headings.ts";
import { wordingFor } from "./labels.ts";
import { inPlainWords } from "./old-words.ts";
import { failuresBesideShortfalls, shortfallsOf, uncheckedOf } from "./requirements.ts";
import { OSM_CREDIT, sourcesOf, usesOsm } from "./sources.ts";
import { joined, oneLine } from "./text.ts";
import { emissionsSentence, leftOutSentence, totalName } from "./totals.ts";

const MAX_CHARACTERS = { opening: 600, quote: 80, detail: 160 };
const MAX_CONCERNS = 3;

function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, "")}…` : text;
}

const quoted = (quote: string) => `“${clip(quote, MAX_CHARACTERS.quote)}”`;

/** The first few, then a count of the rest, in a form that suits every language. */
function firstFew(texts: string[]): string[] {
  const rest = texts.length - MAX_CONCERNS;
  return rest > 0 ? [...texts.slice(0, MAX_CONCERNS), `(+${rest})`] : texts;
}

/** One paragraph of plain text, which whoever shows it must escape for their own format. */
export function summarizePlan(stored: Plan): string {
  const plan = inPlainWords(stored);
  const wording = wordingFor(plan.language);
  const { label } = wording;
  const heading = headingsFor(plan.language);
  const [opening = ""] = plan.summary.split("\n\n");
  const shortfalls = shortfallsOf(plan).map(
    ({ status, quote, detail }) =>
      `${label(status)}: ${quoted(quote)} — ${clip(detail, MAX_CHARACTERS.detail)}`,
  );
  const parts: (string | null)[] = [
    `${plan.title}${plan.amended ? ` (${heading("amended")})` : ""}.`,
    ...firstFew(shortfalls),
    clip(opening, MAX_CHARACTERS.opening),
  ];
  if (plan.budget) {
    const { total, currency } = plan.budget;
    parts.push(
      `${totalName(plan.budget, wording)}: ${formatMoney(total, currency)}.`,
      leftOutSentence(plan.budget, wording),
    );
  }
  parts.push(emissionsSentence(plan.co2e_kg, wording));
  const failures = failuresBesideShortfalls(plan).map(({ detail }) => detail);
  if (failures.length > 0) parts.push(`${heading("failedChecks")}: ${failures.join(" ")}`);
  const unchecked = uncheckedOf(plan).map(({ quote }) => quoted(quote));
  if (unchecked.length > 0) parts.push(`${label("unchecked")}: ${firstFew(unchecked).join(", ")}.`);
  if (sourcesOf(plan).some((source) => usesOsm({ source }))) parts.push(`${OSM_CREDIT.text}.`);
  return oneLine(joined(parts, " "));
}
