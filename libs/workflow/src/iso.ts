/** A stored time, in milliseconds, as the API writes it. */
export const iso = (time: number) => new Date(time).toISOString();
