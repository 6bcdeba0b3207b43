import type { Requirement, RequirementSource } from "@tripmate/contracts";
import { contains, isSamePlace } from "@tripmate/travel/places";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { assume } from "../assumptions.ts";
import type { Stop } from "../outline.ts";
import type { Setting, Statement } from "../statement.ts";
import { contradicted, keyOf, replaces, retired, saysTheSame } from "./merge.ts";
import { resolve } from "./resolve.ts";
import { reconcileTiming } from "./timing.ts";

/** These need the dates and the stops' nights, so they are applied once those are settled. */
const APPLIED_LAST = ["sight", "event", "lighten", "rest_to"];

/** The requirements in force, as one text changes them. */
class Ledger {
  list: Requirement[];
  readonly #earlier: ReadonlySet<Requirement>;

  constructor(earlier: readonly Requirement[]) {
    this.#earlier = new Set(earlier);
    this.list = [...earlier];
  }

  isNew = (one: Requirement): boolean => !this.#earlier.has(one);

  retire(ends: (old: Requirement) => boolean, by: Requirement): void {
    this.list = this.list.flatMap((old) =>
      !this.isNew(old) && ends(old) ? retired(old, by) : old,
    );
  }

  add(fresh: Requirement, corrects: boolean): void {
    const key = keyOf(fresh);
    this.list = this.list.flatMap((old) => {
      if (!this.isNew(old) || key === null || key !== keyOf(old) || saysTheSame(old, fresh))
        return old;
      const isNoClash = old.kind !== fresh.kind && ![old.kind, fresh.kind].includes("avoid");
      if (isNoClash) return old;
      return corrects || old.kind === "sight" ? retired(old, fresh) : contradicted(old, fresh);
    });
    this.retire((old) => replaces(fresh, old), fresh);
    this.list.push(fresh);
  }

  /** A stop that is named again keeps its turn, and its nights unless new ones are given. */
  addStop(fresh: Stop, corrects: boolean): void {
    const known = allOf(this.list, "stop").find(({ name }) => name === fresh.name);
    if (!known) return this.add(fresh, corrects);
    const isSame = !known.place || !fresh.place || isSamePlace(known.place, fresh.place);
    const settlesChoice = known.choices && !this.isNew(known) && fresh.source !== "feedback";
    if (isSame && !fresh.stay && !settlesChoice) return;
    const merged = {
      ...fresh,
      stay: fresh.stay ?? known.stay,
      ...(known.within && { within: known.within }),
    };
    const clashes = this.isNew(known) && known.stay && !corrects && !saysTheSame(known, fresh);
    const rest = clashes
      ? [contradicted(known, fresh)]
      : known.stay || !isSame
        ? retired(known, fresh)
        : [];
    this.list = this.list.flatMap((old) => (old === known ? [merged, ...rest] : old));
  }
}

/** Whether a new stop ends an earlier one: as the only one wanted, or as the answer to a question. */
function displaces(
  fresh: Stop,
  only: boolean,
  old: Requirement,
  wanted: readonly string[],
): boolean {
  if (old.kind === "other") return old.about === "stop" && (only || fresh.source === "answer");
  if (old.kind === "order" || old.kind === "return_from") return only;
  if (old.kind !== "stop" || wanted.includes(old.name)) return false;
  return only || (fresh.source === "answer" && Boolean(old.choices?.includes(fresh.name)));
}

/** A place to leave from is a stop too, and sights alone say where a trip goes. */
function impliedStops(list: readonly Requirement[], { draft }: Setting): Stop[] {
  const stops = allOf(list, "stop");
  const isStop = (name: string) =>
    [...stops, ...(draft?.brief.stops ?? [])].some(({ place }) => place?.name === name);
  return list.flatMap((one) => {
    const isOnlyClue = one.kind === "sight" && stops.every(({ place }) => !place);
    const place = one.kind === "return_from" ? one.place : isOnlyClue ? one.town : null;
    if (!place || isStop(place.name)) return [];
    const { quote, source, offset } = one;
    const notes = assume(
      "Destination",
      one.kind === "sight" ? `${one.name} is seen from ${place.name}.` : null,
    );
    return {
      kind: "stop" as const,
      name: place.name,
      place,
      stay: null,
      quote,
      source,
      offset,
      notes,
    };
  });
}

/**
 * Applies what one text says to the requirements in force. Pure. Requirements that it leaves alone
 * are the same objects, and what was not understood of earlier feedback is forgotten.
 */
export function applyStatements(
  statements: readonly Statement[],
  source: RequirementSource,
  setting: Setting,
): Requirement[] {
  const isSpent = (one: Requirement) =>
    one.source === "feedback" && ["other", "context", "question"].includes(one.kind);
  const ledger = new Ledger(setting.requirements.filter((one) => !isSpent(one)));
  const wanted = statements.flatMap((one) => (one.kind === "stop" ? [one.name] : []));
  const isFinal = statements.some((one) => one.kind === "stop" && one.only);

  function enter(statement: Statement): void {
    const { quote, offset, corrects = false, notes = [], doubt } = statement;
    const now = { ...setting, requirements: ledger.list };
    if (statement.kind === "lift_budget")
      ledger.retire(({ kind }) => kind === "budget", { kind: "question", quote, offset, source });
    for (const claim of resolve(statement, now, ledger.isNew)) {
      const fresh: Requirement = {
        ...claim,
        quote,
        offset,
        source,
        ...(notes.length > 0 && { notes }),
        ...(doubt && { doubt }),
      };
      if (fresh.kind !== "stop") {
        ledger.add(fresh, corrects || statement.kind !== fresh.kind);
        continue;
      }
      ledger.retire((old) => displaces(fresh, isFinal, old, wanted), fresh);
      // A stop that was chosen for a country, or added to it later, does not end that country's tour.
      const area = allOf(ledger.list, "stop").find(
        (old) =>
          setting.draft &&
          !ledger.isNew(old) &&
          old.place &&
          fresh.place &&
          contains(old.place, fresh.place) &&
          setting.draft.brief.stops.some(({ destination }) => destination === old.name),
      );
      ledger.addStop(area ? { ...fresh, within: area.name } : fresh, corrects);
    }
  }

  const isLate = ({ kind }: Statement) => APPLIED_LAST.includes(kind);
  statements.filter((one) => !isLate(one)).forEach(enter);
  ledger.list = reconcileTiming(ledger.list, ledger.isNew);
  statements.filter(isLate).forEach(enter);
  for (const stop of impliedStops(ledger.list, setting)) ledger.addStop(stop, false);

  const origin = lastOf(ledger.list, "origin")?.place;
  const isHome = (one: Requirement) =>
    one.kind === "stop" &&
    ledger.isNew(one) &&
    origin &&
    one.place &&
    isSamePlace(one.place, origin);
  return ledger.list.filter((one) => !isHome(one));
}
