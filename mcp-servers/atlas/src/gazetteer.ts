import type { Place, PlaceMatch } from "@tripmate/contracts";
import { ALIAS_MARK, PlaceRow, PlaceTables, readAsset, readJsonAsset } from "./assets.ts";

const NEWLINE = 0x0a;

/**
 * Every place and its names. The files stay as bytes and are searched in place, which keeps
 * start-up quick and memory small however many towns they hold.
 */
export class Gazetteer {
  readonly #names = readAsset("names.tsv");
  readonly #places = readAsset("places.jsonl");
  readonly #tables = readJsonAsset("tables.json", PlaceTables);

  /** The places with exactly this name key, likeliest first. */
  named(key: string): PlaceMatch[] {
    return this.#entriesFor(key).map((entry) => {
      const { place, well_known } = this.#read(Number.parseInt(entry));
      return { ...place, well_known, matched: entry.endsWith(ALIAS_MARK) ? "alias" : "name" };
    });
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

  #entriesFor(key: string): string[] {
    let low = 0;
    let high = this.#names.length;
    while (low < high) {
      const end = this.#names.indexOf(NEWLINE, (low + high) >>> 1);
      const start = this.#names.lastIndexOf(NEWLINE, end - 1) + 1;
      const [found = "", ...entries] = this.#names.toString("utf8", start, end).split("\t");
      if (found === key) return entries;
      if (found < key) low = end + 1;
      else high = start;
    }
    return [];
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
