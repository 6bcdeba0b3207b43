const DAY_MS = 86_400_000;

export const dateAt = (epochMs: number): string => new Date(epochMs).toISOString().slice(0, 10);

export const addDays = (date: string, days: number): string =>
  dateAt(Date.parse(date) + days * DAY_MS);

export const daysBetween = (from: string, to: string): number =>
  (Date.parse(to) - Date.parse(from)) / DAY_MS;

export const roundToTenth = (value: number): number => Math.round(value * 10) / 10;
