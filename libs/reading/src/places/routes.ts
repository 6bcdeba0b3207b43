import { fold } from "@tripmate/travel/parse/text";

/** Model-written: tours that people ask for by name, with their country and usual stops in order. */
export const ROUTES = {
  "Golden Triangle": "IN: Delhi, Agra, Jaipur",
  "Ring Road": "IS: Reykjavík, Vík í Mýrdal, Höfn, Egilsstaðir, Akureyri",
  "Golden Route": "JP: Tokyo, Hakone, Kyoto, Osaka",
  "Garden Route": "ZA: Cape Town, Mossel Bay, Knysna, Port Elizabeth",
  "Great Ocean Road": "AU: Melbourne, Apollo Bay, Warrnambool",
  "Pacific Coast Highway":
    "US: San Francisco, Monterey, San Luis Obispo, Santa Barbara, Los Angeles",
  "Romantic Road": "DE: Würzburg, Rothenburg ob der Tauber, Augsburg, Füssen",
  "Wild Atlantic Way": "IE: Cork, Killarney, Galway, Sligo",
  "Imperial Cities": "MA: Marrakesh, Rabat, Meknes, Fes",
  "Cultural Triangle": "LK: Anuradhapura, Sigiriya, Kandy",
};

export interface NamedRoute {
  name: string;
  country: string;
  /** Each as the atlas takes it: "Agra, IN". */
  stops: string[];
}

const BY_NAME = new Map(
  Object.entries(ROUTES).map(([name, row]): [string, NamedRoute] => {
    const [country = "", towns = ""] = row.split(": ");
    const stops = towns.split(", ").map((town) => `${town}, ${country}`);
    return [fold(name), { name, country, stops }];
  }),
);

export function routeNamed(name: string): NamedRoute | undefined {
  return BY_NAME.get(fold(name).replace(/^the /, ""));
}
