import { TravelStyle } from "@tripmate/contracts";
import { anyOf, findAll, pattern } from "@tripmate/travel/parse/text";
import { findStyle } from "../reading/tastes.ts";
import type { Draft } from "./draft.ts";
import { LOWERS } from "./edit-budget.ts";

const COSTS_LESS = anyOf(`
  cheaper, (?:less|too) (?:expensive|costly|pricey), more affordable, save (?:some )?money,
  over budget`);
const CHEAPER = pattern`\b${COSTS_LESS}\b|${LOWERS} (?:the )?(?:costs?|prices?|total)\b`;
const IS_GRANDER = anyOf(`
  upgrade, more (?:luxurious|upscale|comfortable),
  (?:nicer|better|fancier) (?:hotels?|stays?|rooms?)`);
const DEARER = pattern`\b${IS_GRANDER}\b`;

const NO_STEP_DOWN =
  "The trip is already in the cheapest style. Fewer days or stops would cost less.";
const NO_STEP_UP = "The trip is already in luxury style.";

/** "Cheaper" is one step down from the style in which the draft was costed. */
export function editStyle(draft: Draft, text: string): void {
  const [cheaper] = findAll(text, CHEAPER);
  const [step] = cheaper ? [cheaper] : findAll(text, DEARER);
  const named = findStyle(text);
  // "More luxurious" holds a style's name, and is still one step.
  if (named && !(step && step.start <= named.start && step.end >= named.end)) {
    draft.reading.style = named.name;
    draft.understood.push(named, ...(step ? [step] : []));
    return;
  }
  if (!step) return;
  draft.understood.push(step);
  const current = draft.state.plan?.budget?.style ?? draft.brief.style;
  const next = TravelStyle.options[TravelStyle.options.indexOf(current) + (cheaper ? -1 : 1)];
  if (next) draft.reading.style = next;
  else draft.problems.push(cheaper ? NO_STEP_DOWN : NO_STEP_UP);
}
