// How a page points to others. These read raw wikitext, because the parser drops link targets.
import type { Coordinates } from "@tripmate/contracts";
import type { Page } from "./api.ts";

const TITLE = String.raw`[^[\]{}|#:\n]{1,200}`;
const LINK = new RegExp(String.raw`\[\[(${TITLE})[|#\]]`, "g");
const PARENT = new RegExp(String.raw`\{\{ ?isPartOf ?\|(${TITLE})\}\}`, "i");
const GEO = /\{\{ ?geo ?\|([^|{}]{1,30})\|([^|{}]{1,30})/i;
const DISAMBIGUATION = /\{\{ ?disamb(?:ig|iguation)? ?[|}]/i;
/** In `{{Regionlist}}`: where a field that links districts starts, and where it ends. */
const REGION_FIELD = /\bregion\d{1,2}(?:name|items) {0,9}=/;
const REGION_FIELD_END = /\| {0,9}region\d|\n\}\}/;
const TOP_HEADING = /^==(?!=)/m;

const asTitle = (target: string): string => target.replaceAll("_", " ").trim();

export function linksIn(wikitext: string): string[] {
  return [...wikitext.matchAll(LINK)].map(([, target = ""]) => asTitle(target));
}

export const isDisambiguation = ({ wikitext }: Page): boolean => DISAMBIGUATION.test(wikitext);

export function parentOf({ wikitext }: Page): string | undefined {
  const parent = PARENT.exec(wikitext)?.[1];
  return parent && asTitle(parent);
}

export function positionOf({ wikitext }: Page): Coordinates | null {
  const [, latitude, longitude] = GEO.exec(wikitext) ?? [];
  return readCoordinates(latitude, longitude);
}

export function readCoordinates(north = "", east = ""): Coordinates | null {
  const [latitude, longitude] = [parseFloat(north), parseFloat(east)];
  return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 ? { latitude, longitude } : null;
}

/** A big city's district pages, which hold the listings that its own page leaves out. */
export function districtsOf({ title, wikitext }: Page): string[] {
  const section = sectionsOf(wikitext, /^ ?(?:districts|boroughs)/i);
  const listed = section
    .split(REGION_FIELD)
    .slice(1)
    .flatMap((field) => linksIn(field.split(REGION_FIELD_END, 1).join()));
  const subpages = linksIn(section).filter((link) => link.startsWith(`${title}/`));
  return [...new Set([...listed, ...subpages])];
}

/** The towns of an island or a region, which do for it what districts do for a city. */
export function townsOf({ wikitext }: Page): string[] {
  return sectionsOf(wikitext, /^ ?(?:cities|towns|villages|other destinations)/i)
    .split("\n")
    .filter((line) => line.startsWith("*"))
    .flatMap((line) => linksIn(line).slice(0, 1));
}

function sectionsOf(wikitext: string, heading: RegExp): string {
  return wikitext
    .split(TOP_HEADING)
    .slice(1)
    .filter((section) => heading.test(section))
    .join("\n");
}
