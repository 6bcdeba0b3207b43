import type { TripState } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import type { Tools } from "@tripmate/tools";
import { checkModelReading } from "./by-model.ts";
import { readByRules } from "./by-rules.ts";
import { askForSelection, type ModelSelection } from "./model-question.ts";
import { applyOverrides } from "./overrides.ts";
import { EMPTY_READING, type Reading } from "./reading.ts";

export interface ReadRequest {
  reading: Reading;
  /** What the model made of it. Null in rules mode, and when its reply could not be read. */
  selection: ModelSelection | null;
}

/** Reads the query, with at most one model call, then lays the structured trip over it. */
export async function readRequest(
  { query, trip, today }: Omit<TripState["request"], "agents">,
  tools: Tools<"find_places">,
  model?: Model,
): Promise<ReadRequest> {
  let reading = query ? await readByRules(query, today, tools) : EMPTY_READING;
  const selection = model && query ? await askForSelection(model, query, today) : null;
  if (selection && query) {
    reading = await checkModelReading(selection, { query, today, byRules: reading }, tools);
  }
  if (trip) reading = await applyOverrides(reading, trip, today, tools);
  return { reading, selection };
}
