import { fold } from "@tripmate/travel/parse/text";

/** A part of the world that spans countries, and so is too wide to plan a trip for. */
export interface WorldArea {
  name: string;
  /** Its much-visited countries, the most visited first. */
  countries: string[];
}

const SOUTH_EAST_ASIA = "TH VN ID MY SG KH PH LA";
const EAST_ASIA = "JP KR CN TW HK MO MN";
const SOUTH_ASIA = "IN LK NP MV BT";
const SOUTH_AMERICA = "PE BR AR CO CL EC BO UY";
const CENTRAL_AMERICA = "CR GT PA BZ NI SV HN";
const WESTERN_EUROPE = "FR ES IT GB DE NL PT CH AT BE IE";
const EASTERN_EUROPE = "CZ HU PL RO BG SK EE LV LT";
const BALKANS = "HR ME AL SI BA RS MK BG GR";
const NORDICS = "DK SE NO FI IS";

/** The name to show comes first, then other names for the same area. Model-written. */
const AREAS = {
  Africa: "ZA MA EG KE TZ MU NA BW SC TN",
  "North Africa": "MA EG TN",
  "East Africa": "KE TZ UG RW ET",
  "West Africa": "GH SN CV GM NG",
  "Southern Africa": "ZA NA BW ZW ZM",
  Asia: `${SOUTH_EAST_ASIA} ${EAST_ASIA} ${SOUTH_ASIA}`,
  "South-East Asia, Southeast Asia, SE Asia, Indochina": SOUTH_EAST_ASIA,
  "East Asia, Far East": EAST_ASIA,
  "South Asia": SOUTH_ASIA,
  "Central Asia": "UZ KZ KG TJ",
  "Middle East": "AE JO TR OM QA EG SA IL",
  Europe: `${WESTERN_EUROPE} ${EASTERN_EUROPE} ${BALKANS} ${NORDICS}`,
  "Western Europe": WESTERN_EUROPE,
  "Eastern Europe": EASTERN_EUROPE,
  "Central Europe": "AT CZ HU DE PL CH SI SK",
  "Southern Europe, Mediterranean": "IT ES GR PT HR MT CY",
  "Scandinavia, Nordics, Northern Europe": NORDICS,
  Balkans: BALKANS,
  "North America": "US CA MX",
  "Central America": CENTRAL_AMERICA,
  "South America": SOUTH_AMERICA,
  "Latin America": `MX ${SOUTH_AMERICA} ${CENTRAL_AMERICA}`,
  "Caribbean, West Indies": "DO JM BS BB CU PR LC AW",
  "Oceania, South Pacific": "AU NZ FJ PF WS",
};

const BY_NAME = new Map(
  Object.entries(AREAS).flatMap(([list, codes]) => {
    const names = list.split(", ");
    const area = { name: names[0] ?? list, countries: codes.split(" ") };
    return names.map((name) => [fold(name), area] as const);
  }),
);

export function worldAreaNamed(name: string): WorldArea | undefined {
  return BY_NAME.get(fold(name).replace(/^the /, ""));
}
