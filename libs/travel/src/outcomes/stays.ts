import type { Judges } from "./judgement.ts";
import { unchecked } from "./judgement.ts";

export const STAY_JUDGES: Judges<"room_type" | "must_allow" | "cuisine"> = {
  room_type: () => unchecked("No source says what kind of rooms the stays have."),
  must_allow: () => unchecked("No source gives the stays' house rules."),
  cuisine: () => unchecked("No source lists restaurants on the route."),
};
