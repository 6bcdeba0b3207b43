/** Model-written: the usual socket types and voltage, and the countries that have them. */
const SOCKETS: Record<string, string> = {
  "types A and B at 100 V": "JP",
  "types A and B at 110 to 127 V": "BS CA CO CR CU DO EC GT HN JM MX NI PA PR SV TW US",
  "types A and C at 220 V": "BO KH LA PE PH VN",
  "types A, B, C and O at 220 V": "TH",
  "types A, C and I at 220 V": "CN",
  "types C and E at 230 V": "BE CZ FR MA MC PL SK TN",
  "types C and F at 220 to 230 V":
    "AL AM AT AZ BA BG DE EE EG ES FI GE GR HR HU ID IS KR KZ LT LU LV ME MK NL NO PT RO RS RU " +
    "SE SI TR UA UZ",
  "types C and H at 230 V": "IL",
  "types C and I at 220 V": "AR",
  "types C and J at 230 V": "CH LI",
  "types C and K at 230 V": "DK",
  "types C, F and L at 220 to 230 V": "CL IT UY",
  "types C and N at 127 or 220 V": "BR",
  "types C, D and M at 230 V": "IN NP",
  "types C, M and N at 230 V": "ZA",
  "types D and G at 230 V": "BT GH LK MV NG QA TZ",
  "type G at 220 to 240 V": "AE BH CY GB HK IE KE KW MO MT MU MY OM SA SC SG UG",
  "type I at 230 to 240 V": "AU FJ NZ PG",
};

export function socketsOf(country: string): string | undefined {
  return Object.entries(SOCKETS).find(([, codes]) => codes.split(" ").includes(country))?.[0];
}
