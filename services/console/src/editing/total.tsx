import type { Plan, Preview } from "@tripmate/contracts";
import { inMoney } from "@tripmate/travel/render/measures";
import { isEstimated, leavesOutFlights } from "@tripmate/travel/render/totals";
import { spendOf } from "@tripmate/travel/spend";

function differenceIn({ difference }: Preview): string | null {
  if (!difference) return null;
  if (difference.amount === 0) return "The same as the draft";
  const amount = inMoney({ ...difference, amount: Math.abs(difference.amount) });
  return `${amount} ${difference.amount > 0 ? "more" : "less"} than the draft`;
}

/** Without a preview, it is the draft's own. */
export function Total({ draft, preview }: { draft: Plan; preview: Preview | undefined }) {
  const plan = preview?.plan ?? draft;
  const total = spendOf(plan);
  if (!total || !plan.budget) return <p className="edit-total">This trip is not costed</p>;
  return (
    <p className="edit-total">
      <span>
        {isEstimated(plan.budget) && <span className="fine-print">about </span>}
        <strong>{inMoney(total)}</strong>
      </span>{" "}
      <span className="fact-detail">{preview ? differenceIn(preview) : "As drafted"}</span>
      {leavesOutFlights(plan.budget) && <span className="edit-caveat">Flights not included</span>}
    </p>
  );
}
