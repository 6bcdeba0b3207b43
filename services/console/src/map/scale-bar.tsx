import { FRAME, scaleBar, type View } from "./view.ts";

export function ScaleBar({ view }: { view: View }) {
  const { km, pixels } = scaleBar(view);
  return (
    <g className="map-scale" transform={`translate(10 ${FRAME.height - 10})`}>
      <path d={`M0 -4v4h${pixels}v-4`} />
      <text x={pixels + 5}>
        {km < 1 ? `${Math.round(km * 1000)} m` : `${km.toLocaleString("en")} km`}
      </text>
    </g>
  );
}
