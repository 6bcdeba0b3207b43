import type { Requirement } from "@tripmate/contracts";
import { isSamePlace } from "@tripmate/travel/places";
import { allOf } from "@tripmate/travel/requirements";
import type { AskedStop } from "@tripmate/reading/outline";
import { contradicted, keyOf, replaces, retired, saysTheSame } from "./merge.ts";

/** Whether a requirement comes from the text that is being applied. */
export type IsNew = (one: Requirement) => boolean;

/** A stop and a sight may share a name. Neither can stand beside a wish to avoid it. */
function clash(old: Requirement, fresh: Requirement): boolean {
  const key = keyOf(fresh);
  if (key === null || key !== keyOf(old) || saysTheSame(old, fresh)) return false;
  return old.kind === fresh.kind || old.kind === "avoid" || fresh.kind === "avoid";
}

/** The requirements in force, as one text changes them. */
export class Ledger {
  list: Requirement[];
  readonly #earlier: ReadonlySet<Requirement>;

  constructor(earlier: readonly Requirement[]) {
    this.#earlier = new Set(earlier);
    this.list = [...earlier];
  }

  isNew: IsNew = (one) => !this.#earlier.has(one);

  /** Ends those requirements of earlier texts that `ends` picks. */
  retire(ends: (old: Requirement) => boolean, by: Requirement): void {
    this.list = this.list.flatMap((old) =>
      !this.isNew(old) && ends(old) ? retired(old, by) : old,
    );
  }

  /** A clash within the text is flagged, unless `fresh` is meant as a correction. */
  add(fresh: Requirement, corrects: boolean): void {
    this.list = this.list.flatMap((old) => {
      if (!this.isNew(old) || !clash(old, fresh)) return old;
      return corrects || old.kind === "sight" ? retired(old, fresh) : contradicted(old, fresh);
    });
    this.retire((old) => replaces(fresh, old), fresh);
    this.list.push(fresh);
  }

  /** A stop that is named again keeps its turn, and its nights unless new ones are given. */
  addStop(fresh: AskedStop, corrects: boolean): void {
    const known = allOf(this.list, "stop").find(({ name }) => name === fresh.name);
    if (!known) {
      this.add(fresh, corrects);
      return;
    }
    const isSame = !known.place || !fresh.place || isSamePlace(known.place, fresh.place);
    const settlesChoice = known.choices && !this.isNew(known) && fresh.source !== "feedback";
    if (isSame && !fresh.stay && !settlesChoice) return;

    const merged = {
      ...fresh,
      stay: fresh.stay ?? known.stay,
      ...(known.within && { within: known.within }),
    };
    const inItsPlace: Requirement[] = [merged];
    const clashes = this.isNew(known) && known.stay && !corrects && !saysTheSame(known, fresh);
    if (clashes) inItsPlace.push(contradicted(known, fresh));
    else if (known.stay || !isSame) inItsPlace.push(...retired(known, fresh));
    this.list = this.list.flatMap((old) => (old === known ? inItsPlace : old));
  }
}
