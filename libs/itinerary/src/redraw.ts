import type { Plan, Prose } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { allOf } from "@tripmate/travel/requirements";
import { composeByModel } from "./by-model.ts";
import { carryOver } from "./carry-over.ts";
import { keptFrom } from "./choosing/kept.ts";
import type { Trip } from "./trip.ts";

export interface Redrawing {
  before: Trip;
  after: Trip;
  draft: Plan;
}

export interface Redrawn {
  plan: Plan;
  prose?: Prose;
}

/** The wishes in free text that feedback has added. */
export function newWishes({ before, after }: Omit<Redrawing, "draft">) {
  const earlier = before.brief.wishes.notes;
  return allOf(after.brief.requirements, "wish").filter(({ quote }) => !earlier.includes(quote));
}

/** Keeps all of a draft that feedback does not touch. Only a wish about the days needs a model. */
export async function redraw(redrawing: Redrawing, model?: Model): Promise<Redrawn> {
  const { before, after, draft } = redrawing;
  const needsModel = newWishes(redrawing).some(({ about }) => about === "days");
  const kept = keptFrom(draft, before.brief, after.brief);
  return model && needsModel
    ? composeByModel(after, model, draft, kept)
    : carryOver(after, before, draft, kept);
}
