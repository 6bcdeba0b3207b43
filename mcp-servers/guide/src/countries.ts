import { keyOf } from "./names.ts";

/** Names in common use, Wikivoyage's titles among them, that differ from the locale data's. */
const OTHER_NAMES = {
  AE: ["UAE"],
  CD: ["Democratic Republic of the Congo"],
  CG: ["Republic of the Congo"],
  CI: ["Ivory Coast"],
  CZ: ["Czech Republic"],
  GB: ["UK"],
  GE: ["Georgia (country)"],
  HK: ["Hong Kong"],
  MM: ["Myanmar"],
  MO: ["Macau", "Macao"],
  TL: ["East Timor"],
  TR: ["Turkey"],
  US: ["United States of America", "USA"],
};

/** The code of the country that has this English name, if one has. */
export type CountryNamed = (name: string) => string | undefined;

export function indexCountries(codes: Iterable<string>): CountryNamed {
  const english = new Intl.DisplayNames("en", { type: "region" });
  const index = new Map([...codes].map((code) => [keyOf(english.of(code) ?? code), code]));
  for (const [code, names] of Object.entries(OTHER_NAMES)) {
    for (const name of names) index.set(keyOf(name), code);
  }
  return (name) => index.get(keyOf(name));
}
