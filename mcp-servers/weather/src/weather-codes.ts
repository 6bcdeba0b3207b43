/** WMO weather codes, as Open-Meteo reports them. */
const CODES_BY_SUMMARY = {
  Clear: [0],
  "Mostly clear": [1],
  "Partly cloudy": [2],
  Overcast: [3],
  Fog: [45, 48],
  Drizzle: [51, 53, 55],
  "Freezing drizzle": [56, 57],
  "Light rain": [61],
  Rain: [63],
  "Heavy rain": [65],
  "Freezing rain": [66, 67],
  Snow: [71, 73, 77],
  "Heavy snow": [75],
  Showers: [80, 81],
  "Heavy showers": [82],
  "Snow showers": [85, 86],
  Thunderstorms: [95, 96, 99],
};

export function describeCode(code: number | null | undefined): string {
  const found = Object.entries(CODES_BY_SUMMARY).find(([, codes]) => codes.some((c) => c === code));
  return found?.[0] ?? "Conditions not reported";
}
