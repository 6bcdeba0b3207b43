// Adding an edit to the list, and taking one out, so that the others still mean what they did.
import type { Edit, Plan } from "@tripmate/contracts";
import { activitiesIn, stopsAfter, targetOf } from "@tripmate/travel/edits/parts";

/**
 * A move keeps to its day at the stop when other nights change that day's number. An edit goes
 * when its day does, or with the nights that brought its sight.
 */
function followingNights(draft: Plan, before: readonly Edit[], after: readonly Edit[]): Edit[] {
  const [was, now] = [stopsAfter(draft, before), stopsAfter(draft, after)];
  const hasNights = after.some(({ kind }) => kind === "nights");
  const drafted = activitiesIn(draft);
  return after.flatMap((edit): Edit[] => {
    if (edit.kind !== "move" && edit.kind !== "remove") return [edit];
    const isDrafted = drafted.some(({ name, place }) => name === edit.name && place === edit.place);
    if (!isDrafted && !hasNights) return [];
    const [from, to] = [was, now].map((stops) => stops.find(({ place }) => place === edit.place));
    if (edit.kind === "remove" || !from || !to) return [edit];
    const offset = edit.day - from.first_day;
    return offset < to.days ? [{ ...edit, day: to.first_day + offset }] : [];
  });
}

export interface EditList {
  edits: readonly Edit[];
  /** The edit that has the same target as this one, if any. */
  find: (like: Edit) => Edit | undefined;
  make: (edit: Edit) => void;
  /** Takes out whichever edit has this one's target. */
  undo: (like: Edit) => void;
}

export function editListOf(
  draft: Plan,
  edits: Edit[],
  setEdits: (edits: Edit[]) => void,
): EditList {
  const without = (like: Edit) => edits.filter((edit) => targetOf(edit) !== targetOf(like));
  return {
    edits,
    find: (like) => edits.find((edit) => targetOf(edit) === targetOf(like)),
    make: (edit) => setEdits(followingNights(draft, edits, [...without(edit), edit])),
    undo: (like) => setEdits(followingNights(draft, edits, without(like))),
  };
}
