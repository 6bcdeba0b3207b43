import { placeLabels } from "./labels.ts";

export function PinLabels({ pins }: { pins: Parameters<typeof placeLabels>[0] }) {
  return placeLabels(pins).map(({ name, x, y }, at) => (
    <text key={at} className="map-label" x={x} y={y}>
      {name}
    </text>
  ));
}
