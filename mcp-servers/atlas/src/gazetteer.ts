import type { Place, PlaceMatch } from "@tripmate/contracts";
import { ALIAS_MARK, PlaceRow, PlaceTables, readAsset, readJsonAsset } from "./assets.ts";
import { NEWLINE, SortedLines } from "./sorted-lines.ts";

/**
 * Every place and its names. The files stay as bytes and are searched in place, which keeps
 * start-up quick and memory small however many towns they hold.
 */
export class Gazetteer {
  readonly #names = new SortedLines(readAsset("names.tsv"));
  readonly #places = readAsset("places.jsonl");
  readonly #tables = readJsonAsset("tables.json", PlaceTables);

  /** The places with exactly this name key, likeliest first. */
  named(key: string): PlaceMatch[] {
    return (this.#names.find(key) ?? []).map((entry) =>
      this.match(Number.parseInt(entry), entry.endsWith(ALIAS_MARK) ? "alias" : "name"),
    );
  }

  /** The place with an id from one of the atlas's indexes. */
  match(id: number, matched: PlaceMatch["matched"]): PlaceMatch {
    const { place, well_known } = this.#read(id);
    return { ...place, well_known, matched };
  }

  /** The capital, then the largest cities. */
  citiesOf(country: string): Place[] {
    return (this.#tables.countries[country]?.cities ?? []).map((id) => this.#read(id).place);
  }

  /** Whether an upper-case code stands for the place's country, state or province. */
  liesInCode(place: Place, code: string): boolean {
    const inRegion = this.#tables.regionCodes.some(
      (row) => row.code === code && row.country === place.country && row.region === place.region,
    );
    return inRegion || place.country === code;
  }

  #read(id: number): { place: Place; well_known: boolean } {
    const line = this.#places.toString("utf8", id, this.#places.indexOf(NEWLINE, id));
    const [name, kind, country, region, latitude, longitude, zone, population, wellKnown] =
      PlaceRow.parse(JSON.parse(line));
    const facts = this.#tables.countries[country];
    const time_zone = this.#tables.timeZones[zone];
    if (!facts || !time_zone) throw new Error("The atlas's files do not match: build them again.");
    const place = {
      name,
      kind,
      country,
      country_name: facts.name,
      region,
      latitude,
      longitude,
      time_zone,
      currency: facts.currency,
      population,
    };
    return { place, well_known: wellKnown === 1 };
  }
}
