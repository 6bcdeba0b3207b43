import type { Place } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { isSamePlace } from "@tripmate/travel/places";
import { assume } from "@tripmate/reading/assumptions";

const CITIES_COMPARED = 5;

/** A journey from a country starts in its largest city, since a capital may have few flights. */
export async function settleOrigin(
  origin: Place | null,
  stops: readonly Place[],
  tools: Tools<"list_cities">,
): Promise<{ place: Place | null; assumptions: string[] }> {
  if (origin?.kind !== "country") return { place: origin, assumptions: [] };
  const listed = await tools.call("list_cities", {
    country: origin.country,
    limit: CITIES_COMPARED,
  });
  const [largest] = (listed.ok ? listed.value.cities : [])
    .filter((city) => !stops.some((stop) => isSamePlace(stop, city)))
    .sort((a, b) => (b.population ?? 0) - (a.population ?? 0));
  const start = largest?.name ?? "its capital";
  const note = `no city in ${origin.name} is given, so the journey starts in ${start}.`;
  return { place: largest ?? origin, assumptions: assume("Origin", note) };
}
