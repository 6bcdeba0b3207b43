import { readMoney, type Budget } from "@tripmate/travel/parse/budget";
import { findAll, pattern } from "@tripmate/travel/parse/text";
import type { Sheet } from "../sheet.ts";

const LOWERS = String.raw`\b(?:lower|reduce|cut|decrease|drop|trim|take|knock)\b`;
const BY_PERCENT = pattern`\b(?<verb>\w+) (?:the |our |my )?budget (?:\w+ )?by (?<percent>\d{1,3}) ?(?:%|percent)`;
const LOWERED_BY = pattern`${LOWERS}[^.,;]* by $`;
const RAISED_BY = pattern`\b(?:raise|increase|up|bump|extend|stretch)\b[^.,;]* by $|\b(?:add|another|extra) $`;
const CALLS_IT_A_LIMIT = pattern`\b(?:budget|spend|afford|limit|cap|max|under|below|within|total|up to|more than|stretch|we(?:'ve| have| only)|make it|go to|keep it|bring it|get it)`;

const NO_MORE_THAN = pattern`(?:\b\w+n'?t|\bcannot|\bnot)(?: want to| really)? (?:spend|go|afford|pay) (?:more than|over|above|past) $`;

/** Takes the budget out of the text. A change to it is stated, and a new one returned. */
export function findBudget(sheet: Sheet, editing: boolean): Budget | null {
  for (const match of findAll(sheet.rest(), BY_PERCENT)) {
    const sign = pattern`${LOWERS}`.test(match.groups["verb"] ?? "") ? -1 : 1;
    sheet.state(
      { kind: "rebudget", amount: sign * Number(match.groups["percent"]), unit: "%" },
      match,
    );
  }
  const { budget, spans } = readMoney(sheet.rest());
  for (const other of spans.filter(({ start }) => start !== budget?.start)) {
    sheet.state({ kind: "other", reason: "This sum is not used as a limit." }, other);
  }
  if (!budget) return null;
  const [before, after] = [sheet.before(budget), sheet.after(budget)];
  const lowers = LOWERED_BY.test(before) || /^ (?:less|cheaper|lower|off)\b/i.test(after);
  if (editing && (lowers || RAISED_BY.test(before) || /^ (?:more|extra)\b/i.test(after))) {
    const end =
      budget.end + (/^ (?:less|cheaper|lower|off|more|extra)\b/i.exec(after)?.[0].length ?? 0);
    sheet.state(
      { kind: "rebudget", amount: lowers ? -budget.amount : budget.amount, unit: budget.currency },
      { ...budget, end },
    );
    return null;
  }
  // In feedback, a sum may be a remark on a price: "200 EUR for that tour is steep".
  const isRemark =
    editing &&
    `${before}${after}`.trim().length > 12 &&
    !budget.period &&
    !CALLS_IT_A_LIMIT.test(sheet.slice(sheet.around(budget)));
  if (isRemark)
    sheet.state({ kind: "other", reason: "It does not say that this sum is the budget." }, budget);
  const refusal = NO_MORE_THAN.exec(before)?.[0] ?? "";
  sheet.take({ start: budget.start - refusal.length, end: budget.end });
  return isRemark ? null : budget;
}
