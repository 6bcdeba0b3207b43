// Cuts Natural Earth's outlines into tiles of SVG path data, so that a map loads only what it shows.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { geoIdentity, geoMercator, geoPath, type GeoPermissibleObjects } from "d3-geo";
import { feature, mesh } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import type { Plugin } from "vite";
import { LEVELS, TILE_UNITS, tileName, type Level, type Outline } from "../src/map/tiles.ts";

type Atlas = Topology<{ land: GeometryCollection; countries: GeometryCollection }>;
type Line = [x: number, y: number][];

/** Neighbouring tiles overlap, or a hairline would show between them. */
const OVERLAP = 24;

/** The lines that a projection makes of a shape, in whole units. */
function trace(projection: Parameters<typeof geoPath>[0], shape: GeoPermissibleObjects): Line[] {
  const lines: Line[] = [];
  const ignore = () => undefined;
  geoPath(projection, {
    moveTo: (x, y) => lines.push([[Math.round(x), Math.round(y)]]),
    lineTo: (x, y) => lines.at(-1)?.push([Math.round(x), Math.round(y)]),
    beginPath: ignore,
    closePath: ignore,
    arc: ignore,
  })(shape);
  return lines;
}

/** Relative steps are short and compress well. */
function pathData(line: Line): string {
  const steps = line.map(([x, y], at) => {
    const [fromX, fromY] = line[at - 1] ?? [0, 0];
    return `${x - fromX} ${y - fromY}`;
  });
  const [start = "", ...rest] = steps;
  const moves = rest.filter((step) => step !== "0 0");
  return moves.length > 0 ? `M${start}l${moves.join(" ").replaceAll(" -", "-")}` : "";
}

/** Sets aside the lines that cannot touch a tile, which is most of the work of cutting it. */
function indexByTile(lines: Line[]): (column: number, row: number) => Line[] {
  const tilesSpanned = (values: number[]) => ({
    first: Math.floor((Math.min(...values) - OVERLAP) / TILE_UNITS),
    last: Math.floor((Math.max(...values) + OVERLAP) / TILE_UNITS),
  });
  const spans = lines.map((line) => ({
    line,
    x: tilesSpanned(line.map(([x]) => x)),
    y: tilesSpanned(line.map(([, y]) => y)),
  }));
  return (column, row) =>
    spans
      .filter(
        ({ x, y }) => x.first <= column && column <= x.last && y.first <= row && row <= y.last,
      )
      .map(({ line }) => line);
}

function* tilesOf(level: Level): Generator<[name: string, json: string]> {
  const file = createRequire(import.meta.url).resolve(`world-atlas/countries-${level.scale}.json`);
  const atlas = JSON.parse(readFileSync(file, "utf8")) as Atlas;
  const size = level.across * TILE_UNITS;
  const mercator = geoMercator()
    .scale(size / (2 * Math.PI))
    .translate([size / 2, size / 2]);
  const rings = trace(mercator, feature(atlas, atlas.objects.land));
  const shared = mesh(atlas, atlas.objects.countries, (a, b) => a !== b);
  const borders = indexByTile(trace(mercator, shared));
  const coasts = indexByTile(rings.map((ring) => [...ring, ...ring.slice(0, 1)]));

  for (let column = 0; column < level.across; column++) {
    for (let row = 0; row < level.across; row++) {
      const tile = geoIdentity()
        .translate([-column * TILE_UNITS, -row * TILE_UNITS])
        .clipExtent([
          [-OVERLAP, -OVERLAP],
          [TILE_UNITS + OVERLAP, TILE_UNITS + OVERLAP],
        ]);
      const cut = (shape: GeoPermissibleObjects) => trace(tile, shape).map(pathData).join("");
      const outline: Outline = {
        land: cut({ type: "Polygon", coordinates: coasts(column, row) }),
        borders: cut({ type: "MultiLineString", coordinates: borders(column, row) }),
      };
      yield [tileName(level, column, row), JSON.stringify(outline)];
    }
  }
}

/** Emits the tiles into a folder named by their hash, which code knows as `OUTLINES_FOLDER`. */
export function outlines(): Plugin {
  const tiles = Object.values(LEVELS).flatMap((level) => [...tilesOf(level)]);
  const hash = createHash("sha256").update(tiles.join()).digest("hex").slice(0, 8);
  const folder = `static/outlines-${hash}`;
  return {
    name: "outlines",
    config: () => ({ define: { OUTLINES_FOLDER: JSON.stringify(folder) } }),
    generateBundle() {
      for (const [name, source] of tiles) {
        this.emitFile({ type: "asset", fileName: `${folder}/${name}`, source });
      }
    },
  };
}
