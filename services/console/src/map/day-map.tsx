// The outlines are too coarse for a town, where they would put pins in the sea. A grid stands in.
import type { Activity, Coordinates } from "@tripmate/contracts";
import { PIN_RADIUS, spreadOut } from "./labels.ts";
import { PinLabels } from "./pin-labels.tsx";
import { ScaleBar } from "./scale-bar.tsx";
import { fit, FRAME, scaleBar, STREET_ZOOM, toPixels, unwrap, type View } from "./view.ts";

export interface Spot {
  name: string;
  at: Coordinates;
}

interface NumberedSpot extends Spot {
  number: number;
  kind: Activity["kind"];
}

interface DayMapProps {
  place: string;
  spots: NumberedSpot[];
  /** What to find one's bearings by, such as the hotel. */
  landmark: Spot | undefined;
}

const LONGEST_LABEL = 24;
/** Where the scale bar starts, so that it spans one square of the grid. */
const GRID_INSET = 10;

function shortened(name: string): string {
  const letters = Array.from(name);
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
}

function Grid({ view }: { view: View }) {
  const { width, height } = FRAME;
  const { pixels } = scaleBar(view);
  const steps = Array.from(
    { length: Math.ceil(width / pixels) },
    (_, at) => GRID_INSET + at * pixels,
  );
  const lines = steps.map((step) => `M${step} 0v${height}M0 ${height - step}h${width}`);
  return <path className="map-grid" d={lines.join("")} />;
}

export function DayMap({ place, spots, landmark }: DayMapProps) {
  const shown: (Spot & Partial<NumberedSpot>)[] = landmark ? [...spots, landmark] : spots;
  const points = unwrap(shown.map(({ at }) => at));
  const view = fit(points, STREET_ZOOM);
  const pins = spreadOut(
    shown.map((spot, at) => ({
      ...spot,
      ...toPixels(points[at] ?? { x: 0, y: 0 }, view),
      name: shortened(spot.name),
    })),
  );
  const way = pins.slice(0, spots.length).map(({ x, y }) => `${x},${y}`);
  const order = spots.map(({ number, name }) => `${number} ${name}`).join(", ");
  const size = 2 * PIN_RADIUS;
  return (
    <svg
      className="map"
      viewBox={`0 0 ${FRAME.width} ${FRAME.height}`}
      role="img"
      aria-label={`Map of ${place}: ${order}`}
    >
      <Grid view={view} />
      <polyline className="map-leg" points={way.join(" ")} />
      {pins.map(({ x, y, number, kind = "origin" }, at) => (
        <g key={at} className={`map-pin ${kind}`} transform={`translate(${x} ${y})`}>
          {number ? (
            <rect x={-PIN_RADIUS} y={-PIN_RADIUS} width={size} height={size} />
          ) : (
            <circle r={5} />
          )}
          <text>{number}</text>
        </g>
      ))}
      <PinLabels pins={pins} />
      <ScaleBar view={view} />
      <g className="map-scale">
        <text x={FRAME.width - 10} y={FRAME.height - 10} textAnchor="end">
          ↑ N
        </text>
      </g>
    </svg>
  );
}
