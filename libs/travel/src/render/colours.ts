// A tenant's colour: read as people type it, and turned into colours in which text can be read.
import { colord, extend, type Colord } from "colord";
import a11y from "colord/plugins/a11y";
import names from "colord/plugins/names";

extend([a11y, names]);

export const COLOUR_FAULT = "is not a colour. Write it as #0b6873, teal or rgb(11, 104, 115)";

const NEUTRAL = "#3d4852";
/** WCAG asks 4.5 of small text. The rest allows for rounding. */
const LEAST_CONTRAST = 4.6;
/** In each theme, the surface on which the accent has the least contrast. */
export const HARDEST_SURFACES = { light: "#f3f4f5", dark: "#23272b" };

/** As "#rrggbb". Null for what is no colour, and for one that is partly transparent. */
export function readColour(typed: string): string | null {
  const text = typed.normalize("NFKC").replace(/^[\s"']+|[\s"';]+$/g, "");
  // The library would take 300 for 255.
  if (/^(rgb|\d+[\s,])/i.test(text) && text.match(/[\d.]+/g)?.some((part) => Number(part) > 255)) {
    return null;
  }
  const spellings = [text, `#${text}`, `rgb(${text})`, text.replaceAll(/[\s-]/g, "")];
  const colour = spellings.map((spelling) => colord(spelling)).find((one) => one.isValid());
  return colour?.alpha() === 1 ? colour.toHex() : null;
}

/** The nearest shade that can be read on `surface`. Black or white always can. */
function readableOn(surface: string, colour: Colord): string {
  const step = colord(surface).isLight() ? -0.02 : 0.02;
  let shade = colour;
  while (shade.contrast(surface) < LEAST_CONTRAST) shade = shade.lighten(step);
  return shade.toHex();
}

/** `brand` is for areas, `onBrand` for text on them, and the accents for text on the page. */
export function paletteOf(colour: string | null) {
  const brand = colord(colour ?? NEUTRAL);
  return {
    brand: brand.toHex(),
    onBrand: brand.contrast("#ffffff") >= brand.contrast("#000000") ? "#ffffff" : "#000000",
    lightAccent: readableOn(HARDEST_SURFACES.light, brand),
    darkAccent: readableOn(HARDEST_SURFACES.dark, brand),
  };
}
