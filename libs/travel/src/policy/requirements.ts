// What a policy requires of one trip. It is made afresh for each brief, so no feedback can touch it.
import {
  EVERYWHERE_ELSE,
  type Place,
  type PolicyPlace,
  type Requirement,
  type Stop,
  type TravelPolicy,
} from "@tripmate/contracts";
import { formatMoney } from "../money.ts";
import { isAtOrIn } from "../places.ts";
import { counted } from "../render/text.ts";
import { cabinName } from "../requirements.ts";

const NARROWEST_FIRST = ["city", "region", "country"] as const;

const rule = (quote: string) => ({ quote, source: "policy" as const, offset: null });

function covers(area: PolicyPlace, place: Place): boolean {
  return area.kind === "country" ? area.country === place.country : isAtOrIn(area, place);
}

function capAt(place: Place, caps: Record<string, number>, { places = {} }: TravelPolicy) {
  const around = Object.entries(places).filter(([key, area]) => key in caps && covers(area, place));
  const [narrowest] = NARROWEST_FIRST.flatMap((kind) =>
    around.filter(([, area]) => area.kind === kind),
  );
  return caps[narrowest?.[0] ?? EVERYWHERE_ELSE];
}

function capsAt({ place }: Stop, policy: TravelPolicy): Requirement[] {
  const { room_per_night = {}, meals_per_day = {}, currency } = policy;
  const [room, meals] = [room_per_night, meals_per_day].map((caps) => capAt(place, caps, policy));
  const stop = place.name;
  const caps: Requirement[] = [];
  if (room !== undefined) {
    const quote = `A room in ${stop}: up to ${formatMoney(room, currency)} a night`;
    caps.push({ kind: "room_cap", stop, amount: room, ...rule(quote) });
  }
  if (meals !== undefined) {
    const quote = `Meals in ${stop}: up to ${formatMoney(meals, currency)} a person a day`;
    caps.push({ kind: "meal_cap", stop, amount: meals, ...rule(quote) });
  }
  return caps;
}

export function policyRequirements(policy: TravelPolicy, stops: readonly Stop[]): Requirement[] {
  const { cabins = [], rail_under_hours, advance_days, blocked_countries = [] } = policy;
  const requirements: Requirement[] = [];
  if (blocked_countries.length > 0) {
    const quote = "No stop in a blocked country";
    requirements.push({ kind: "blocked", countries: blocked_countries, ...rule(quote) });
  }
  if (advance_days) {
    const quote = `Notice of ${counted(advance_days, "day")}`;
    requirements.push({ kind: "notice", days: advance_days, ...rule(quote) });
  }
  if (cabins.length > 0) {
    const steps = cabins.map(({ from_hours, highest }) => {
      return from_hours > 0 ? `${cabinName(highest)} from ${from_hours} h` : cabinName(highest);
    });
    const quote = `Highest cabin: ${steps.join(", ")}`;
    requirements.push({ kind: "cabin_cap", cabins, ...rule(quote) });
  }
  if (rail_under_hours) {
    const quote = `No flight where a train takes under ${rail_under_hours} h`;
    requirements.push({ kind: "rail", under_hours: rail_under_hours, ...rule(quote) });
  }
  return [...requirements, ...stops.flatMap((stop) => capsAt(stop, policy))];
}
