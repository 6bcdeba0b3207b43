import type { Plan } from "@tripmate/contracts";
import { Map as MapIcon } from "lucide-react";
import { useState } from "react";
import { Card } from "../ui/card.tsx";
import { Choice } from "../ui/choice.tsx";
import { PIN_RADIUS } from "./labels.ts";
import { Land } from "./land.tsx";
import { PinLabels } from "./pin-labels.tsx";
import { ScaleBar } from "./scale-bar.tsx";
import { fit, FRAME, toPixels, unwrap, type Point } from "./view.ts";

const SCOPES = { stops: "Stops", journey: "Whole journey" };
/** A second view is offered when it is this much closer. */
const WORTH_A_CLOSE_UP = 2.5;
const BEND = 0.16;

/** A schematic leg, bowed towards the top of the map. */
function arc(from: Point, to: Point): string {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bend = dx < 0 ? -BEND : BEND;
  return `M${from.x} ${from.y}q${dx / 2 + dy * bend} ${dy / 2 - dx * bend} ${dx} ${dy}`;
}

export function RouteMap({ route }: Pick<Plan, "route">) {
  const points = unwrap(route);
  const stops = points.filter((_, at) => route[at]?.role === "stop");
  const views = { journey: fit(points), stops: fit(stops.length > 0 ? stops : points) };
  const hasCloseUp = views.stops.zoom > views.journey.zoom * WORTH_A_CLOSE_UP;
  const [scope, setScope] = useState<keyof typeof SCOPES>(stops.length > 1 ? "stops" : "journey");
  const view = views[hasCloseUp ? scope : "journey"];

  const firstStop = route.findIndex(({ role }) => role === "stop");
  const pins = route.map(({ name, role }, at) => ({
    ...toPixels(points[at] ?? { x: 0, y: 0 }, view),
    name,
    role,
    number: role === "stop" ? at - firstStop + 1 : null,
  }));
  const toggle = <Choice label="Map view" options={SCOPES} value={scope} onChange={setScope} />;

  return (
    <Card title="Route" icon={MapIcon} aside={hasCloseUp && toggle}>
      <svg
        className="map"
        viewBox={`0 0 ${FRAME.width} ${FRAME.height}`}
        role="img"
        aria-label={`Map of the route: ${route.map(({ name }) => name).join(", then ")}`}
      >
        <Land view={view} />
        {pins.map((pin, at) => {
          const next = pins[at + 1];
          return next && <path key={at} className={`map-leg ${pin.role}`} d={arc(pin, next)} />;
        })}
        {pins.toReversed().map(({ x, y, role, number }, at) => (
          <g key={at} className={`map-pin ${role}`} transform={`translate(${x} ${y})`}>
            <circle r={role === "stop" ? PIN_RADIUS : 5} />
            <text>{number}</text>
          </g>
        ))}
        <PinLabels pins={pins} />
        <ScaleBar view={view} />
      </svg>
      <ol className="map-key">
        {pins.map(({ name, role, number }, at) => (
          <li key={at}>
            <span className={`map-key-pin ${role}`}>{number}</span>
            {role === "origin" ? `From ${name}` : name}
          </li>
        ))}
      </ol>
      <p className="fine-print">Made with Natural Earth. Borders and legs are indicative.</p>
    </Card>
  );
}
