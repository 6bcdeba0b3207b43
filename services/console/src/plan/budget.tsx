import type { PlanBudget } from "@tripmate/contracts";
import { formatMoney } from "@tripmate/travel/money";
import { costName, type Wording } from "@tripmate/travel/render/labels";
import { leftOutOf } from "@tripmate/travel/render/totals";
import { Wallet } from "lucide-react";
import { Card } from "../ui/card.tsx";
import { standingOf } from "./glance.tsx";
import { SourceTag } from "./source-tag.tsx";

/** As many as styles/budget.css has colours for. */
const SERIES = 6;
const seriesOf = (at: number) => `series-${at % SERIES}`;

/** The items end to end, against a line at the limit. */
function Chart({ budget }: { budget: PlanBudget }) {
  const { items, total, limit, currency } = budget;
  const whole = Math.max(total, limit ?? 0) || 1;
  const share = (amount: number) => `${(amount / whole) * 100}%`;
  const before = (at: number) => items.slice(0, at).reduce((sum, { amount }) => sum + amount, 0);
  const description = `Budget: ${formatMoney(total, currency)}. ${standingOf(budget).note}.`;
  return (
    <svg
      className="budget-chart"
      height={limit === null ? 28 : 56}
      role="img"
      aria-label={description}
    >
      <rect className="budget-track" y="4" width="100%" height="22" />
      {items.map(({ amount }, at) => (
        <rect
          key={at}
          className={seriesOf(at)}
          x={share(before(at))}
          y="4"
          width={share(amount)}
          height="22"
        />
      ))}
      {limit !== null && (
        <g className="budget-limit">
          {total > limit && (
            <rect x={share(limit)} y="29" width={share(total - limit)} height="4" />
          )}
          <line x1={share(limit)} x2={share(limit)} y1="0" y2="38" />
          <text x={share(limit)} y="52" textAnchor={limit > whole / 2 ? "end" : "start"}>
            Limit {formatMoney(limit, currency)}
          </text>
        </g>
      )}
    </svg>
  );
}

export function Budget({ budget, wording }: { budget: PlanBudget; wording: Wording }) {
  const money = (amount: number) => formatMoney(amount, budget.currency);
  const { note, tone } = standingOf(budget);
  const leftOut = leftOutOf(budget);
  const standing = budget.limit !== null && <span className={`badge ${tone}`}>{note}</span>;
  return (
    <Card title="Budget" icon={Wallet} aside={standing}>
      <Chart budget={budget} />
      <table className="costs">
        <tbody>
          {budget.items.map(({ category, amount, basis, source }, at) => (
            <tr key={at}>
              <th scope="row">
                <span className={`swatch ${seriesOf(at)}`} />
                {costName(category, wording)}
                <span className="fact-detail">
                  {basis} <SourceTag source={source} />
                </span>
              </th>
              <td>{money(amount)}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Total{budget.style && `, ${budget.style} style`}</th>
            <td>{money(budget.total)}</td>
          </tr>
        </tfoot>
      </table>
      {leftOut && <p className="fact-detail">Not included: {leftOut}.</p>}
    </Card>
  );
}
