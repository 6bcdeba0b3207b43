import type { TripConstraints } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import type { Tools } from "@tripmate/tools";
import { constraintsOf } from "./reading.ts";
import { readRequest } from "./request.ts";

export interface ConstraintsInput {
  query: string;
  /** The day against which "next Friday" is read. */
  today: string;
  tools: Tools<"find_places">;
  model?: Model | undefined;
}

/** What a query says of its trip, read as the supervisor reads it: by model if one is given. */
export async function readConstraints({
  query,
  today,
  tools,
  model,
}: ConstraintsInput): Promise<TripConstraints> {
  const { reading } = await readRequest({ query, trip: null, today }, tools, model);
  return constraintsOf(reading);
}
