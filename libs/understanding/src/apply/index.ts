import type { Requirement, RequirementSource } from "@tripmate/contracts";
import { contains, isSamePlace } from "@tripmate/travel/places";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { assume } from "@tripmate/reading/assumptions";
import type { AskedStop } from "@tripmate/reading/outline";
import type { Setting, Statement } from "@tripmate/reading/statement";
import { Ledger } from "./ledger.ts";
import { waives } from "./merge.ts";
import { resolve } from "./resolve.ts";
import { reconcileTiming } from "./timing.ts";

/** These need the dates and the stops' nights, so they are applied once those are settled. */
const APPLIED_LAST = ["sight", "event", "lighten", "rest_to"];

/** Whether a new stop ends an earlier one: as the only one wanted, or as the answer to a question. */
function displaces(
  fresh: AskedStop,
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
function impliedStops(list: readonly Requirement[], { draft }: Setting): AskedStop[] {
  const stops = allOf(list, "stop");
  const isStop = (name: string) =>
    [...stops, ...(draft?.brief.stops ?? [])].some(({ place }) => place?.name === name);
  const hasNoPlace = stops.every(({ place }) => !place);
  function placeImpliedBy(one: Requirement) {
    if (one.kind === "return_from") return one.place;
    return one.kind === "sight" && hasNoPlace ? one.town : null;
  }
  return list.flatMap((one) => {
    const place = placeImpliedBy(one);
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

/** A stop that was chosen for a country, or added to it later, does not end that country's tour. */
function touredAreaAround(
  { place }: AskedStop,
  ledger: Ledger,
  { draft }: Setting,
): AskedStop | undefined {
  if (!draft || !place) return undefined;
  const isToured = ({ name }: AskedStop) =>
    draft.brief.stops.some(({ destination }) => destination === name);
  return allOf(ledger.list, "stop").find(
    (old) => !ledger.isNew(old) && old.place && contains(old.place, place) && isToured(old),
  );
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
  const replacesAllStops = statements.some((one) => one.kind === "stop" && one.only);

  function enter(statement: Statement): void {
    const { quote, offset, corrects = false, notes = [], doubt } = statement;
    const now = { ...setting, requirements: ledger.list };
    if (statement.kind === "lift_budget") {
      ledger.retire(({ kind }) => kind === "budget", { kind: "question", quote, offset, source });
    }
    if (statement.kind === "waive") {
      ledger.retire((old) => waives(statement, old), { kind: "question", quote, offset, source });
    }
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
      ledger.retire((old) => displaces(fresh, replacesAllStops, old, wanted), fresh);
      const area = touredAreaAround(fresh, ledger, setting);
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
