import type { Place } from "@tripmate/contracts";
import { lastOf } from "@tripmate/travel/requirements";
import type { ReadingTools } from "../places/atlas.ts";
import { locateSight, originClaim } from "../places/claims.ts";
import { locate } from "../places/locate.ts";
import type { Sheet } from "../sheet.ts";
import type { Setting } from "../statement.ts";
import type { Places } from "./places.ts";

/** States the origin, the sights, the hotels and what is ruled out. `stops` tell namesakes apart. */
export async function stateNamed(
  sheet: Sheet,
  places: Places,
  stops: Place[],
  setting: Setting,
  tools: ReadingTools,
): Promise<void> {
  const { origin, avoided, sights, hotels } = places;
  if (origin) sheet.state(originClaim(origin.text, locate(origin, stops)), origin, origin.cue);

  const oldOrigin = lastOf(setting.requirements, "origin")?.place.name;
  for (const found of avoided) {
    const isSight = found.sights.length > 0 && !found.prominent;
    const place = isSight ? null : (locate(found, stops)?.place ?? null);
    const name = place?.name ?? found.planned ?? found.sights[0]?.name ?? found.text;
    if (origin && place && name === oldOrigin) sheet.take(found, found.cue);
    else sheet.state({ kind: "avoid", name, place }, found, found.cue);
  }
  for (const found of sights) {
    const known = await locateSight(found.text, found.sights, stops, tools);
    const town = known.town ?? (found.planned ? null : (locate(found, stops)?.place ?? null));
    const { when = null, part = null, spans = [] } = found.day ?? {};
    sheet.state(
      { kind: "sight", name: found.planned ?? known.name, town, when, part },
      found,
      found.cue,
      ...spans,
    );
  }
  for (const found of hotels) {
    const after = sheet.after(found).toLowerCase();
    const stop = stops.find(({ name }) => after.startsWith(` in ${name.toLowerCase()}`));
    sheet.state({ kind: "stay", name: found.text, stop: stop?.name ?? null }, found, found.cue);
  }
}
