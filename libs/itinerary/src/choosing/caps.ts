// How a policy's caps steer the choice of stays and meals. A wish for a style sets a cap aside.
import { TravelStyle, type Brief } from "@tripmate/contracts";
import { capAt, comparablePrice } from "@tripmate/travel/policy/caps";
import { lastOf } from "@tripmate/travel/requirements";
import type { Tariff } from "./tariff.ts";

/** A price in the plan's currency, as a multiple of its cap. Zero if there is none, or no rate. */
export type ShareOfCap = (price: number) => number;

export const UNCAPPED: ShareOfCap = () => 0;

export function shareOfCap(
  kind: "room_cap" | "meal_cap",
  stop: string,
  brief: Brief,
  tariff: Tariff,
): ShareOfCap {
  const cap = capAt(stop, kind, brief);
  if (cap === undefined) return UNCAPPED;
  return (price) => (comparablePrice(price, tariff, brief) ?? 0) / cap;
}

/** The style that the request insists on for its rooms or its meals, if it does. */
export function styleInsistedOn(what: "rooms" | "meals", { requirements, policy }: Brief) {
  if (policy?.prevails) return undefined;
  const hotelClass = what === "rooms" ? lastOf(requirements, "hotel_class") : undefined;
  return (hotelClass ?? lastOf(requirements, "style"))?.style;
}

/** The dearest style up to `wanted` that keeps to a cap, or else the plainest. */
export function styleWithin(wanted: TravelStyle, share: (style: TravelStyle) => number) {
  const styles = TravelStyle.options.slice(0, TravelStyle.options.indexOf(wanted) + 1);
  return styles.findLast((style) => share(style) <= 1) ?? "budget";
}
