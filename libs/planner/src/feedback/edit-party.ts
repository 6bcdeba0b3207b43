import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import { anyOf, findAll, pattern, textAfter, textBefore } from "@tripmate/travel/parse/text";
import { countGroups, type Party } from "../reading/party-groups.ts";
import { spanOf } from "../reading/tokens.ts";
import { settle, type Draft } from "./draft.ts";

const PEOPLE = "(?:people|persons?|travell?ers?|adults?|guests?|kids?|child(?:ren)?)";
const HOW_MANY = String.raw`(?<count>${COUNT}|\ban?)`;
const DIRECTION = "(?:more|extra|additional|(?<fewer>fewer|less))";
const MORE_OR_FEWER = pattern`(?:\banother|${HOW_MANY} ${DIRECTION}) ${PEOPLE}\b`;
const JOINS_BEFORE = pattern`\b(?:add|plus|bring(?:ing)?|include) $`;
const IS_COMING = "(?:(?:is|are|will|be|now|also) )*(?:join|coming|come)";
const JOINS_AFTER = pattern`^ ${IS_COMING}|^ (?:too|as well)\b`;
const LEAVES_BEFORE = pattern`\b(?:remove|drop|minus) $`;
const IS_NOT_COMING = anyOf(`
  can'?t, cannot, won'?t, (?:is|are)(?: not|n'?t| no longer),
  (?:has |have )?(?:dropped out|cancell?ed)`);
const LEAVES_AFTER = pattern`^ ${IS_NOT_COMING}`;

function setTravellers(draft: Draft, travellers: number, note: string | null): void {
  if (travellers < 1) {
    draft.problems.push("The trip needs at least one traveller.");
    return;
  }
  draft.travellers = draft.reading.travellers = travellers;
  settle(draft, "Party", note);
}

/** `party` is the size as a request would be read; here it may be people who join or leave. */
export function editParty(draft: Draft, text: string, party: Party | null): void {
  const [step] = findAll(text, MORE_OR_FEWER);
  if (step) {
    const count = parseNumber(step.groups["count"] ?? "one");
    draft.understood.push(step);
    setTravellers(draft, draft.travellers + (step.groups["fewer"] ? -count : count), null);
    return;
  }
  const named = countGroups(text.replace(/\badd(?= an? )/gi, "and")) ?? party;
  if (!named) return;
  const span = spanOf(named.spans);
  const [before, after] = [textBefore(text, span), textAfter(text, span)];
  const leaves = LEAVES_BEFORE.test(before) || LEAVES_AFTER.test(after);
  const joins =
    JOINS_BEFORE.test(before) ||
    JOINS_AFTER.test(after) ||
    /^(?:add|bring|tak)/i.test(text.slice(span.start));
  // "My wife hates museums" says nothing of the party's size.
  const isRemark =
    /^(?:my |our |with (?:the )?(?:kids|children))/i.test(text.slice(span.start)) &&
    !/\b(?:me|i|just|only|for)\b/i.test(before + after.slice(0, 8));
  if (leaves || joins) {
    const change = leaves ? -named.travellers : named.travellers;
    setTravellers(draft, draft.travellers + change, named.note);
    draft.understood.push(...named.spans);
  } else if (party && !isRemark) {
    setTravellers(draft, party.travellers, party.note);
    draft.understood.push(...party.spans);
  }
}
