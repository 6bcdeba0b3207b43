// Works out what a claim means for the trip as it stands: "a day shorter" is a length of four.
import { TravelStyle, type Place, type Requirement, type RequirementOf } from "@tripmate/contracts";
import { addDays, daysBetween, isoDate, monthOf, nextWeekday } from "@tripmate/travel/calendar";
import { roomStyle } from "@tripmate/travel/costs";
import { isKind } from "@tripmate/travel/interests";
import { roundMoney } from "@tripmate/travel/money";
import { mentions } from "@tripmate/travel/names";
import { upcoming } from "@tripmate/travel/parse/periods";
import { isAtOrIn } from "@tripmate/travel/places";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { sightHours, sightsOn } from "@tripmate/travel/sights";
import { sum } from "@tripmate/travel/sum";
import { outlineOf } from "../outline.ts";
import { LODGING_WORDS } from "../rules/words.ts";
import { unread, type Claim, type Setting, type Unquoted, type When } from "../statement.ts";

type ClaimOf<Kind> = Extract<Claim, { kind: Kind }>;

const NO_DRAFT = "There is nothing yet for it to change.";
const SHORTEST_MONTH_DAYS = 28;
const LIGHTER_SHARE = 0.6;
const USUAL_DAY_HOURS = 6;

/** The trip's timing as this text has left it so far. */
function timingOf({ requirements, draft }: Setting) {
  const { start, days } = outlineOf(requirements);
  return {
    start: start ?? draft?.brief.start_date ?? null,
    days: days ?? draft?.brief.days ?? null,
  };
}

/** A day's number, or its date while the trip has none. Null if neither can be told. */
function dayOf(when: When, setting: Setting): { day: number | null; date: string | null } | null {
  const { start, days } = timingOf(setting);
  if ("day" in when) return { day: when.day, date: null };
  if ("edge" in when)
    return when.edge === "first" || days
      ? { day: when.edge === "first" ? 1 : days, date: null }
      : null;
  if ("weekday" in when && !start && setting.draft) return null;
  const date =
    "date" in when ? when.date : nextWeekday(start ?? addDays(setting.today, 1), when.weekday);
  return { day: start ? daysBetween(start, date) + 1 : null, date };
}

const NO_SUCH_DAY = unread("The trip has no such day, or no dates to find it by.");

/** "The first morning" of a sight is the first at its stop that no journey takes. */
function dayForSight(claim: ClaimOf<"sight">, setting: Setting): number | null | undefined {
  const { when, part, name } = claim;
  if (!when) return null;
  const days = setting.draft?.plan?.days ?? [];
  if (!("edge" in when) || days.length === 0) return dayOf(when, setting)?.day ?? undefined;
  const place = days.find((day) =>
    sightsOn(day).some((sight) => mentions(sight.name, name)),
  )?.place;
  const open = days.filter(
    (day) =>
      (place ?? day.place) === day.place &&
      sightsOn(day).some(({ time }) => part !== "morning" || (time ?? part) === part),
  );
  return (when.edge === "first" ? open[0] : open.at(-1))?.day;
}

function nightsAt(
  area: Place,
  { requirements, draft }: Setting,
  isNew: (one: Requirement) => boolean,
): number | null {
  const restated = allOf(requirements, "stop").find(
    (stop) => isNew(stop) && stop.name === area.name,
  )?.stay;
  const stops =
    draft?.brief.stops.filter(
      ({ place, destination }) => isAtOrIn(area, place) || destination === area.name,
    ) ?? [];
  return restated?.count ?? (stops.length > 0 ? sum(stops.map(({ nights }) => nights)) : null);
}

function stayOfNights(place: Place, count: number): Unquoted {
  if (count < 1) return unread("Each stop needs a night. Drop the stop instead.");
  return { kind: "stop", name: place.name, place, stay: { count, unit: "nights" } };
}

function lengthen(
  { days: change, stop, keepsTotal }: ClaimOf<"lengthen">,
  setting: Setting,
  isNew: (one: Requirement) => boolean,
): Unquoted[] {
  const { days } = timingOf(setting);
  if (days === null) return [unread(NO_DRAFT)];
  if (days + change < 1) return [unread("The trip needs at least one day.")];
  const length: Unquoted[] = keepsTotal ? [] : [{ kind: "length", days: days + change }];
  const nights = stop ? (nightsAt(stop, setting, isNew) ?? 0) : 0;
  if (!stop || nights === (setting.draft?.brief.days ?? 0) - 1)
    return [{ kind: "length", days: days + change }];
  const stay = stayOfNights(stop, nights + change);
  return stay.kind === "other" ? [stay] : [...length, stay];
}

/** A dated trip that moves to another month keeps its day. */
function sameDayIn(month: number, date: string, today: string): string {
  const day = Number(date.slice(8));
  return upcoming(
    today,
    (year) => isoDate(year, month, day) ?? isoDate(year, month, SHORTEST_MONTH_DAYS) ?? date,
  );
}

/** New dates keep whichever of the old start and length they do not replace. */
function redate(
  claim: ClaimOf<"dates">,
  setting: Setting,
  isNew: (one: Requirement) => boolean,
): Unquoted[] {
  const old = lastOf(setting.requirements, "dates");
  const { start, days } = timingOf(setting);
  const sameText = old && isNew(old);
  if (claim.end && !claim.start && start) {
    return claim.end < start
      ? [unread("That end date is before the trip starts.")]
      : [{ ...claim, start, month: monthOf(start) }];
  }
  if (sameText && !claim.start && !claim.end) return [];
  if (!claim.start && !claim.end && claim.month && start && setting.draft) {
    return redate(
      { ...claim, start: sameDayIn(claim.month, start, setting.today) },
      setting,
      isNew,
    );
  }
  if (!claim.start || claim.end || !old?.end) return [claim];
  if (sameText) return [{ ...claim, end: old.end }];
  return [days && old.start ? { ...claim, end: addDays(claim.start, days - 1) } : claim];
}

function shift(
  { days: by }: ClaimOf<"shift">,
  setting: Setting,
  isNew: (one: Requirement) => boolean,
): Unquoted[] {
  const from = timingOf(setting).start;
  if (!from) return [unread("The trip has no dates to move. Give a start date.")];
  const start = addDays(from, by);
  if (start < setting.today) return [unread("That would start the trip in the past.")];
  return redate({ kind: "dates", start, end: null, month: monthOf(start) }, setting, isNew);
}

function rebudget(
  { amount: change, unit }: ClaimOf<"rebudget">,
  { requirements, draft }: Setting,
): Unquoted {
  const budget = lastOf(requirements, "budget");
  if (!budget) return unread("The trip has no budget to adjust. Give an amount.");
  const currency = budget.currency ?? draft?.brief.currency ?? "USD";
  if (unit && unit !== "%" && unit !== currency)
    return unread(`The budget is in ${currency}. Give the change in that, or a new total.`);
  const amount = roundMoney(
    budget.amount + (unit === "%" ? (budget.amount * change) / 100 : change),
    currency,
  );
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
  if (!draft || (!place && isKind(name))) return claim;
  const isStop = draft.brief.stops.some(
    (stop) => stop.destination === name || (place && isAtOrIn(place, stop.place)),
  );
  const asked = requirements.flatMap((one) =>
    "name" in one && one.kind !== "avoid" ? [one.name ?? ""] : [],
  );
  const planned = [...(draft.plan?.days.flatMap(sightsOn) ?? []), ...(draft.plan?.stays ?? [])].map(
    (one) => one.name,
  );
  if (isStop) return claim;
  const isStay = draft.plan?.stays.some((stay) => stay.name === name);
  if (isStay || [...LODGING_WORDS].some((word) => mentions(name, word))) {
    return { ...claim, place: null, as_stay: true };
  }
  return [...asked, ...planned].some((other) => mentions(other, name))
    ? { ...claim, place: null }
    : unread(`${name} is not in the draft.`);
}

/** A budget that took the old origin's currency must not change its worth, nor a new sum its currency. */
function inPlanCurrency(
  budget: Unquoted<RequirementOf<"budget">>,
  { requirements, draft }: Setting,
): Unquoted {
  const inherited = lastOf(requirements, "budget") && draft?.brief.currency;
  return { ...budget, currency: budget.currency ?? inherited ?? null };
}

export function resolve(
  claim: Claim,
  setting: Setting,
  isNew: (one: Requirement) => boolean,
): Unquoted[] {
  const { draft, requirements } = setting;
  switch (claim.kind) {
    case "stop": {
      const { only, ...stop } = claim;
      return [stop];
    }
    case "sight": {
      const { when, ...sight } = claim;
      const day = dayForSight(claim, setting);
      return day === undefined ? [{ ...sight, day: null }, NO_SUCH_DAY] : [{ ...sight, day }];
    }
    case "event": {
      const { when, ...event } = claim;
      const at = when ? dayOf(when, setting) : { day: null, date: null };
      return [at ? { ...event, ...at, ...(at.date && { day: null }) } : NO_SUCH_DAY];
    }
    case "lighten": {
      const day = dayOf(claim.when, setting)?.day;
      const planned = day ? draft?.plan?.days[day - 1] : undefined;
      if (!day || (draft && !planned)) return [NO_SUCH_DAY];
      const lighter =
        Math.floor((planned ? sightHours(planned) : USUAL_DAY_HOURS) * LIGHTER_SHARE * 2) / 2;
      return [{ kind: "light_day", day, hours: claim.wholly ? 0 : lighter }];
    }
    case "lengthen":
      return lengthen(claim, setting, isNew);
    case "rest_to": {
      const others = draft?.brief.stops.filter(
        ({ place }) =>
          !isAtOrIn(claim.stop, place) &&
          !allOf(requirements, "avoid").some(({ name }) => name === place.name),
      );
      if (!others) return [];
      const elsewhere = sum(others.map(({ place }) => nightsAt(place, setting, isNew) ?? 0));
      return [stayOfNights(claim.stop, (timingOf(setting).days ?? 0) - 1 - elsewhere)];
    }
    case "dates":
      return redate(claim, setting, isNew);
    case "shift":
      return shift(claim, setting, isNew);
    case "join": {
      const party = lastOf(requirements, "party");
      const travellers = (party?.travellers ?? 1) + claim.travellers;
      if (travellers < 1) return [unread("The trip needs at least one traveller.")];
      return [
        {
          kind: "party",
          travellers,
          children: Math.min(party?.children ?? 0, travellers - 1),
          child_ages: party?.child_ages ?? [],
        },
      ];
    }
    case "budget":
      return [inPlanCurrency(claim, setting)];
    case "origin": {
      const budget = lastOf(requirements, "budget");
      return budget && !budget.currency && draft
        ? [claim, inPlanCurrency(budget, setting)]
        : [claim];
    }
    case "rebudget":
      return [rebudget(claim, setting)];
    case "lift_budget":
      return [{ kind: "context", reason: "The trip has no limit on its cost." }];
    case "restyle":
      return [restyle(claim, setting)];
    case "reverse": {
      const names = draft?.brief.stops
        .map(({ place }) => place.name)
        .filter((name) => claim.names?.includes(name) ?? true)
        .reverse();
      return [names ? { kind: "order", names, anchor: null } : unread(NO_DRAFT)];
    }
    case "another_stay": {
      const stays = draft?.plan?.stays.filter(({ place }) => (claim.stop ?? place) === place) ?? [];
      return stays.length > 0
        ? stays.map(({ name }) => ({ kind: "avoid", name, place: null, as_stay: true }))
        : [unread("The draft has no stay to change.")];
    }
    case "avoid":
      return [ruleOut(claim, setting)];
    default:
      return [claim];
  }
}
