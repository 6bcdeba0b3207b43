import type { ModelRequest } from "./model.ts";
import { TRIP_ANSWERS } from "./trip-answers.ts";

/**
 * A handler for `startModel` that answers each of the planner's questions from the prompt's data,
 * as a sensible model would. Its guard allows whatever shows no plain sign of another purpose.
 */
export function tripModel({ question, data }: ModelRequest): { json: object } {
  const answer = TRIP_ANSWERS[question ?? ""];
  if (!answer) throw new Error(`The trip model has no answer to "${question ?? "a chat"}"`);
  return { json: answer(data) };
}
