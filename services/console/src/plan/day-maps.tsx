import type { Activity, Plan, PlanDay } from "@tripmate/contracts";
import { OSM_CREDIT, usesOsm } from "@tripmate/travel/render/sources";
import { DayMap, type Spot } from "../map/day-map.tsx";
import { WebLink } from "../ui/web-link.tsx";

/** An activity's number on its day's map, or 0 if it has no position. */
export function pinNumberOf(activity: Activity, { activities }: PlanDay): number {
  return activities.filter(({ at }) => at).indexOf(activity) + 1;
}

/** The stay, if its position is known. A lone pin gets the town's centre instead of nothing. */
function landmarkIn(place: string, pins: number, { stays, route }: Plan): Spot | undefined {
  const stay = stays.find((one) => one.place === place);
  if (stay?.at) return { name: stay.name, at: stay.at };
  const centre = route.find(({ name }) => name === place);
  return centre && pins === 1 ? { name: place, at: centre } : undefined;
}

/** A day at two stops has a map of each, since one scale would not suit both. */
export function DayMaps({ day, plan }: { day: PlanDay; plan: Plan }) {
  const spots = day.activities.flatMap((activity) => {
    const { name, kind, at, place = day.place } = activity;
    return at ? { name, kind, at, place, number: pinNumberOf(activity, day) } : [];
  });
  const places = [...new Set(spots.map(({ place }) => place))];
  return (
    <div className="day-maps">
      {places.map((place) => {
        const own = spots.filter((spot) => spot.place === place);
        return (
          <figure key={place} className="day-map">
            <DayMap place={place} spots={own} landmark={landmarkIn(place, own.length, plan)} />
            {places.length > 1 && <figcaption className="fine-print">{place}</figcaption>}
          </figure>
        );
      })}
      {day.activities.some(usesOsm) && (
        <p className="fine-print">
          <WebLink url={OSM_CREDIT.url}>{OSM_CREDIT.text}</WebLink>
        </p>
      )}
    </div>
  );
}
