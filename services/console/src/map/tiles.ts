// The layout of the outline tiles, shared by the build that cuts them and the page that draws them.
import { z } from "zod";

/** A level covers the Mercator square with `across` by `across` tiles. */
export const LEVELS = {
  coarse: { scale: "110m", across: 2 },
  fine: { scale: "50m", across: 16 },
} as const;
export type Level = (typeof LEVELS)[keyof typeof LEVELS];

/** The width of a tile in its own path data. */
export const TILE_UNITS = 1024;

export const Outline = z.object({ land: z.string(), borders: z.string() });
export type Outline = z.infer<typeof Outline>;

export const tileName = ({ scale }: Level, column: number, row: number) =>
  `${scale}-${column}-${row}.json`;
