import { describeActor, type Attributed } from "@tripmate/contracts/actor-wording";
import { printable } from "./text.ts";

/** Escape sequences go first, and whole. The wording alone would leave their tails behind. */
export function printableActor(attributed: Attributed): string {
  return describeActor({ ...attributed, actor: printable(attributed.actor) });
}
