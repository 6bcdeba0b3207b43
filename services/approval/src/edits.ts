import type { Edit, Editing } from "@tripmate/contracts";
import { invalidFields } from "@tripmate/http";
import { locateEdits } from "@tripmate/travel/edits/locate";
import { describeEdit } from "@tripmate/travel/edits/words";
import type { TripSnapshot } from "@tripmate/workflow";

/** The edits with their words. It throws if any names nothing in the run's waiting draft. */
export function checkEdits(
  edits: Edit[],
  snapshot: TripSnapshot,
): Pick<Editing, "edits" | "edits_in_words"> {
  const { plan, brief, findings } = snapshot.state();
  if (!plan) throw new Error("A run cannot wait without a draft");
  const located = locateEdits(edits, { plan, brief, findings });
  if ("faults" in located) {
    throw invalidFields(
      located.faults.map(({ index, detail }) => ({ path: ["edits", `${index}`], message: detail })),
    );
  }
  return { edits, edits_in_words: located.edits.map(describeEdit) };
}
