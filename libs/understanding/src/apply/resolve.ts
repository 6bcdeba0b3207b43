// Works out what a claim means for the trip as it stands: "a day shorter" is a length of four.
import { TravelStyle, type RequirementOf } from "@tripmate/contracts";
import { roomStyle } from "@tripmate/travel/costs";
import { isKind } from "@tripmate/travel/interests";
import { roundMoney } from "@tripmate/travel/money";
import { mentions } from "@tripmate/travel/names";
import { contains, isAtOrIn } from "@tripmate/travel/places";
import { lastOf } from "@tripmate/travel/requirements";
import { sightsOn } from "@tripmate/travel/sights";
import { isFood } from "@tripmate/reading/rules/cuisine-names";
import { LODGING_WORDS } from "@tripmate/reading/rules/words";
import { unread, type Claim, type Setting, type Unquoted } from "@tripmate/reading/statement";
import { lighten, scheduleEvent, scheduleSight } from "./days.ts";
import type { IsNew } from "./ledger.ts";
import { NO_DRAFT, type ClaimOf } from "./relative.ts";
import { giveRest, lengthen, redate, shift } from "./reschedule.ts";

function rebudget(
  { amount: change, unit }: ClaimOf<"rebudget">,
  { requirements, draft }: Setting,
): Unquoted {
  const budget = lastOf(requirements, "budget");
  if (!budget) return unread("The trip has no budget to adjust. Give an amount.");
  const currency = budget.currency ?? draft?.brief.currency ?? "USD";
  if (unit && unit !== "%" && unit !== currency) {
    return unread(`The budget is in ${currency}. Give the change in that, or a new total.`);
  }
  const added = unit === "%" ? (budget.amount * change) / 100 : change;
  const amount = roundMoney(budget.amount + added, currency);
  if (amount <= 0) return unread("That would leave no budget.");
  return { kind: "budget", amount, currency, scope: budget.scope, daily: budget.daily };
}

/** One step from the style in which the draft was costed. */
function restyle({ step, of }: ClaimOf<"restyle">, { draft }: Setting): Unquoted {
  const costed = draft?.plan?.budget?.style ?? draft?.brief.style ?? "mid-range";
  const current = draft && of === "hotel_class" ? roomStyle(draft.brief, costed) : costed;
  const style = TravelStyle.options[TravelStyle.options.indexOf(current) + step];
  if (style) return of === "style" ? { kind: of, style } : { kind: of, style, stars: null };
  return unread(
    step < 0
      ? "It is already in the cheapest style. Fewer days or stops would cost less."
      : "It is already in luxury style.",
  );
}

/** In feedback, a name that the draft lacks is more likely a slip than a wish. */
function ruleOut(claim: ClaimOf<"avoid">, { draft, requirements }: Setting): Unquoted {
  const { name, place } = claim;
  if (!draft || claim.stop || (!place && (isKind(name) || isFood(name)))) return claim;
  const isStop = draft.brief.stops.some(
    (stop) => stop.destination === name || (place && isAtOrIn(place, stop.place)),
  );
  if (isStop) return claim;

  const stays = draft.plan?.stays ?? [];
  const isStay =
    stays.some((stay) => stay.name === name) ||
    [...LODGING_WORDS].some((word) => mentions(name, word));
  if (isStay) return { ...claim, place: null, as_stay: true };

  const asked = requirements.flatMap((one) =>
    "name" in one && one.kind !== "avoid" ? [one.name ?? ""] : [],
  );
  const sights = draft.plan?.days.flatMap(sightsOn) ?? [];
  const planned = [...sights, ...stays].map((one) => one.name);
  const isInDraft = [...asked, ...planned].some((other) => mentions(other, name));
  return isInDraft ? { ...claim, place: null } : unread(`${name} is not in the draft.`);
}

/** A budget that took the old origin's currency must not change its worth, nor a new sum its currency. */
function inPlanCurrency(
  budget: Unquoted<RequirementOf<"budget">>,
  { requirements, draft }: Setting,
): Unquoted {
  const inherited = lastOf(requirements, "budget") && draft?.brief.currency;
  return { ...budget, currency: budget.currency ?? inherited ?? null };
}

function changeOrigin(claim: ClaimOf<"origin">, setting: Setting): Unquoted[] {
  const budget = lastOf(setting.requirements, "budget");
  const tookOldCurrency = budget && !budget.currency && setting.draft;
  return tookOldCurrency ? [claim, inPlanCurrency(budget, setting)] : [claim];
}

function agesAfter({ travellers, young }: ClaimOf<"join">, before: readonly number[]): number[] {
  if (travellers > 0) return [...before, ...(young?.ages ?? [])];
  const left = [...before];
  for (const age of young?.ages ?? []) {
    if (left.includes(age)) left.splice(left.indexOf(age), 1);
  }
  return left;
}

function join(claim: ClaimOf<"join">, { requirements }: Setting): Unquoted {
  const party = lastOf(requirements, "party");
  const travellers = (party?.travellers ?? 1) + claim.travellers;
  if (travellers < 1) return unread("The trip needs at least one traveller.");
  const young = (party?.children ?? 0) + (claim.young ? claim.travellers : 0);
  const children = Math.max(0, Math.min(young, travellers - 1));
  const ages = agesAfter(claim, party?.child_ages ?? []);
  return { kind: "party", travellers, children, child_ages: ages.slice(0, children) };
}

function reverse(claim: ClaimOf<"reverse">, { draft }: Setting): Unquoted {
  if (!draft) return NO_DRAFT;
  const names = draft.brief.stops
    .map(({ place }) => place.name)
    .filter((name) => claim.names?.includes(name) ?? true);
  return { kind: "order", names: names.reverse(), anchor: null };
}

function ruleOutStays({ stop }: ClaimOf<"another_stay">, { draft }: Setting): Unquoted[] {
  const stays = draft?.plan?.stays.filter(({ place }) => stop === null || stop === place) ?? [];
  if (stays.length === 0) return [unread("The draft has no stay to change.")];
  return stays.map(({ name }) => ({ kind: "avoid", name, place: null, as_stay: true }));
}

/** "We only want Italy" asks nothing of a draft that has Rome and Florence. */
function alreadyWithin({ place }: Unquoted<RequirementOf<"stop">>, { draft }: Setting): boolean {
  const stops = draft?.brief.stops ?? [];
  return stops.length > 0 && stops.every((stop) => place !== null && contains(place, stop.place));
}

export function resolve(claim: Claim, setting: Setting, isNew: IsNew): Unquoted[] {
  switch (claim.kind) {
    case "stop": {
      const { only, ...stop } = claim;
      return only && alreadyWithin(stop, setting) ? [] : [stop];
    }
    case "sight":
      return scheduleSight(claim, setting);
    case "event":
      return [scheduleEvent(claim, setting)];
    case "lighten":
      return [lighten(claim, setting)];
    case "lengthen":
      return lengthen(claim, setting, isNew);
    case "rest_to":
      return giveRest(claim, setting, isNew);
    case "dates":
      return redate(claim, setting, isNew);
    case "shift":
      return shift(claim, setting, isNew);
    case "join":
      return [join(claim, setting)];
    case "budget":
      return [inPlanCurrency(claim, setting)];
    case "origin":
      return changeOrigin(claim, setting);
    case "rebudget":
      return [rebudget(claim, setting)];
    case "lift_budget":
      return [{ kind: "context", reason: "The trip has no limit on its cost." }];
    case "waive":
      return [{ kind: "context", reason: "It leaves the choice open." }];
    case "restyle":
      return [restyle(claim, setting)];
    case "reverse":
      return [reverse(claim, setting)];
    case "another_stay":
      return ruleOutStays(claim, setting);
    case "avoid":
      return [ruleOut(claim, setting)];
    default:
      return [claim];
  }
}
