import type { Plan, PlanBudget } from "@tripmate/contracts";
import { formatMoney, roundMoney } from "@tripmate/travel/money";
import { counted } from "@tripmate/travel/render/text";
import { isEstimated, leavesOutFlights, leftOutOf } from "@tripmate/travel/render/totals";
import type { Tone } from "../ui/notice.tsx";
import { Verdict } from "./verdict.tsx";

interface Figure {
  name: string;
  value: string;
  note: string;
  /** What the value must not be read without. */
  caveats?: (string | null)[];
  tone?: Tone;
}

/** How a total stands to its limit. */
export function standingOf({ total, limit, currency }: PlanBudget): { note: string; tone: Tone } {
  if (limit === null) return { note: "No limit to compare", tone: "plain" };
  const difference = formatMoney(roundMoney(Math.abs(limit - total), currency), currency);
  return total > limit
    ? { note: `${difference} over the limit`, tone: "bad" }
    : { note: `${difference} under the limit`, tone: "good" };
}

function lengthOf({ days }: Plan): Figure | null {
  const [first, last] = [days[0]?.date, days.at(-1)?.date];
  const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  const note = first && last ? dates.formatRange(new Date(first), new Date(last)) : "No dates set";
  return days.length > 0 ? { name: "Length", value: counted(days.length, "day"), note } : null;
}

function costOf({ budget, changed }: Plan): Figure | null {
  if (!budget) return null;
  const before = changed?.total_before;
  const was = before && formatMoney(before.amount, before.currency);
  const value = formatMoney(budget.total, budget.currency);
  return {
    name: isEstimated(budget) ? "Estimated cost" : "Quoted cost",
    value,
    ...standingOf(budget),
    caveats: [
      leavesOutFlights(budget) ? "Flights not included" : null,
      was && was !== value ? `Was ${was}` : null,
    ],
  };
}

function emissionsOf({ co2e_kg }: Plan): Figure | null {
  if (co2e_kg === undefined) return null;
  const value = `${co2e_kg.toLocaleString("en")} kg`;
  return { name: "Estimated CO2e", value, note: "Everyone's journeys" };
}

/** The few figures that most decisions turn on. */
export function Glance({ plan }: { plan: Plan }) {
  const figures = [lengthOf, costOf, emissionsOf].flatMap((figure) => figure(plan) ?? []);
  const leftOut = plan.budget && leftOutOf(plan.budget);
  if (plan.kind === "answer" || figures.length === 0) return null;
  return (
    <div className="glance">
      <Verdict plan={plan} />
      <dl>
        {figures.map(({ name, value, note, caveats = [], tone = "plain" }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd className="glance-value">{value}</dd>
            <dd className={`glance-note ${tone}`}>{note}</dd>
            {caveats.filter(Boolean).map((caveat) => (
              <dd key={caveat} className="glance-note glance-caveat">
                {caveat}
              </dd>
            ))}
          </div>
        ))}
        {leftOut && (
          <div className="glance-left-out">
            <dt>Not in the cost:</dt> <dd>{leftOut}</dd>
          </div>
        )}
      </dl>
    </div>
  );
}
