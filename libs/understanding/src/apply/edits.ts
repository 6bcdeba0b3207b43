// What edits say of a trip. Nothing is read or guessed, since each names its part of the draft.
import {
  TravelMode,
  type Brief,
  type Edit,
  type EditOf,
  type Findings,
  type Plan,
} from "@tripmate/contracts";
import type { Claim, Statement } from "@tripmate/reading/statement";
import { stopsAfter, stopsIn } from "@tripmate/travel/edits/parts";
import { describeEdit, nameOfWay } from "@tripmate/travel/edits/words";
import { isSamePlace } from "@tripmate/travel/places";
import { counted } from "@tripmate/travel/render/text";
import { allOf } from "@tripmate/travel/requirements";
import { offersOn } from "@tripmate/travel/searches";
import { sum } from "@tripmate/travel/sum";

interface Drafted {
  brief: Brief;
  plan: Plan;
  findings: Findings;
}

function journeyClaim(edit: EditOf<"journey">, { brief, plan, findings }: Drafted): Claim {
  const leg = plan.flights.find(({ from, to }) => from === edit.from && to === edit.to);
  const offers = leg ? offersOn(leg, brief, findings) : [];
  const offer = offers.find(({ id, name }) => id === edit.option_id && name === edit.name);
  const way = offer ? offer.mode : TravelMode.options.find((one) => nameOfWay(one) === edit.name);
  return { ...edit, way: way ?? null, ...(offer?.departs && { departs: offer.departs }) };
}

/** A stop's own count includes a night on the way, and leaves out one that an early start adds. */
function nightsClaims(edit: EditOf<"nights">, { brief, plan }: Drafted): Claim[] {
  const stop = brief.stops.find(({ place }) => place.name === edit.place);
  const shown = stopsIn(plan).find(({ place }) => place === edit.place);
  if (!stop || !shown) return [];
  const { place } = stop;
  const on_the_way = stop.nights - shown.nights;
  const early = stop.first_day === 1 ? (brief.days_early ?? 0) : 0;
  const count = edit.nights + on_the_way - early;
  const asked = allOf(brief.requirements, "stop").find(
    (one) => one.place && isSamePlace(one.place, place),
  );
  const stay = { count, unit: "nights" as const, ...(on_the_way > 0 && { on_the_way }) };
  return [{ kind: "stop", name: asked?.name ?? place.name, place, stay }];
}

/** `edits` have been located in the draft. */
export function statementsOf(edits: readonly Edit[], drafted: Drafted): Statement[] {
  const stops = stopsAfter(drafted.plan, edits);

  function claimsOf(edit: Edit): Claim[] {
    switch (edit.kind) {
      case "journey":
        return [journeyClaim(edit, drafted)];
      case "stay": {
        const { place, ...stay } = edit;
        return [{ ...stay, stop: place }];
      }
      case "move": {
        const { name, place: stop = "", day, part = null } = edit;
        const { first_day = 1 } = stops.find(({ place }) => place === stop) ?? {};
        const at = { stop, day: day - first_day + 1 };
        return [{ kind: "sight", name, town: null, when: { day }, part, at }];
      }
      case "remove":
        return [{ kind: "avoid", name: edit.name, place: null, stop: edit.place }];
      case "nights":
        return nightsClaims(edit, drafted);
    }
  }

  const statements = edits.flatMap((edit) =>
    claimsOf(edit).map((claim) => ({ ...claim, quote: describeEdit(edit), offset: null })),
  );
  const days = sum(stops.map((stop) => stop.days));
  if (!edits.some(({ kind }) => kind === "nights")) return statements;
  const length: Statement = {
    kind: "length",
    days: days - (drafted.brief.days_early ?? 0),
    quote: `${counted(days, "day")} in all`,
    offset: null,
  };
  return [length, ...statements];
}
