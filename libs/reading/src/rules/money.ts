import { readMoney, type Budget } from "@tripmate/travel/parse/budget";
import { MONTH } from "@tripmate/travel/parse/date-mentions";
import { blank, findAll, pattern } from "@tripmate/travel/parse/text";
import type { Sheet } from "../sheet.ts";

const LOWERS = String.raw`\b(?:lower|reduce|cut|decrease|drop|trim|take|knock)\b`;
const PERCENT = String.raw`\d{1,3} ?(?:%|percent)`;
const THE_BUDGET = "(?:the |our |my )?budget";
const BY_PERCENT = pattern`\b(?<verb>\w+) (?:${THE_BUDGET} (?:\w+ )?by ${PERCENT}|${PERCENT} (?:off|from|to|onto) ${THE_BUDGET})`;
const LOWERED_BY = pattern`${LOWERS}[^.,;]* by $`;
const RAISED_BY = pattern`\b(?:raise|increase|up|bump|extend|stretch)\b[^.,;]* by $|\b(?:add|another|extra) $`;
const CALLS_IT_A_LIMIT = pattern`\b(?:budget|spend|afford|limit|ceiling|the most|cap|max|under|below|within|total|up to|more than|stretch|we(?:'ve| have| only)|make it|go to|keep it|bring it|get it)`;

/** In "flights are booked, 900 EUR", the sum is not what the flights cost. */
const SETTLED = pattern`\b(?:booked|bought|paid)(?=, )`;
/** In "to HNL 27 Feb", the code is an airport's and not a currency's. */
const A_DATE = pattern`(?<![\d.,])\b\d\d?(?: ?- ?\d\d?)? ${MONTH}\b`;
const NO_MORE_THAN = pattern`(?:\b\w+n'?t|\bcannot|\bnot)(?: want to| really)? (?:spend|go|afford|pay) (?:more than|over|above|past) $`;

/** Takes the budget out of the text. A change to it is stated, and a new one returned. */
export function findBudget(sheet: Sheet, editing: boolean): Budget | null {
  for (const match of findAll(sheet.rest(), BY_PERCENT)) {
    const sign = pattern`${LOWERS}`.test(match.groups["verb"] ?? "") ? -1 : 1;
    sheet.state(
      { kind: "rebudget", amount: sign * Number(/\d+/.exec(match.text)?.[0]), unit: "%" },
      match,
    );
  }
  const { budget, spans } = readMoney(
    blank(
      sheet.rest(),
      [SETTLED, A_DATE].flatMap((phrase) => findAll(sheet.text, phrase)),
    ),
  );
  for (const other of spans.filter(({ start }) => start !== budget?.start)) {
    sheet.state({ kind: "other", reason: "This sum is not used as a limit." }, other);
  }
  if (!budget) return null;
  const [before, after] = [sheet.before(budget), sheet.after(budget)];
  const lowers =
    LOWERED_BY.test(before) || /^ (?:less|cheaper|lower|off|too (?:high|much))\b/i.test(after);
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
  if (isRemark) {
    sheet.state({ kind: "other", reason: "It does not say that this sum is the budget." }, budget);
  }
  const refusal = NO_MORE_THAN.exec(before)?.[0] ?? "";
  sheet.take({ start: budget.start - refusal.length, end: budget.end });
  return isRemark ? null : budget;
}
