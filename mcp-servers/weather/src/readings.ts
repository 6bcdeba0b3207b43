// How both providers' figures are written in a reading.

export const dateAt = (epochMs: number): string => new Date(epochMs).toISOString().slice(0, 10);

export const roundToTenth = (value: number): number => Math.round(value * 10) / 10;

export function withChanceOfRain(summary: string, percent: number | null): string {
  return percent ? `${summary}, ${percent}% chance of precipitation` : summary;
}
