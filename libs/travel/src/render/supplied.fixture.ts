import type { Activity, Alternative, Plan, Source } from "@tripmate/contracts";
import { soundTrip } from "../plan.fixture.ts";

const usd = (amount: number) => ({ amount, currency: "USD" });
const OSM: Source = { kind: "live", name: "OpenStreetMap", url: "https://osm.example/" };

/** The sound trip as a supplier would leave it. `text` stands for all of the supplier's words. */
export function suppliedPlan(text = "acme"): Plan {
  const { plan } = soundTrip();
  const source: Source = { kind: "live", name: text, url: null };
  const offer = { option_id: text, source, seen_at: "2027-01-04T09:00:00Z" };
  const other = (name: string, difference: number): Alternative => ({
    ...offer,
    name,
    detail: text,
    difference: usd(difference),
    url: "https://acme.example/other",
  });
  const chosen = {
    ...offer,
    name: text,
    price: usd(400),
    cost: usd(800),
    url: "https://acme.example/book?a=(1)",
    alternatives: [other(text, 40), other("Cheaper", -12.5)],
  };
  const supplied = (activity: Activity): Activity => {
    if (activity.kind === "sight") {
      return { ...activity, offer_source: OSM, opening_hours: text, place: text };
    }
    if (activity.meal !== "dinner") return activity;
    return { ...activity, ...offer, name: text, cuisines: [text], price: usd(30) };
  };
  return {
    ...plan,
    co2e_kg: 2600,
    flights: plan.flights.map((leg, at) =>
      at === 0
        ? { ...leg, ...chosen, arrives: "06:30", arrives_day: 2 }
        : { ...leg, cost: usd(90) },
    ),
    stays: plan.stays.map((stay, at) => (at === 0 ? { ...stay, ...chosen } : stay)),
    days: plan.days.map((day) => ({
      ...day,
      time_zone: "Asia/Tokyo",
      activities: day.activities.map(supplied),
    })),
    budget: plan.budget && { ...plan.budget, left_out: [text, "visas"] },
  };
}
