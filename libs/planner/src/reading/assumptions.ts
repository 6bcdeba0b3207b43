/** Each assumption opens with its topic, so that it can be withdrawn when that is settled. */
export type Topic =
  | "Origin"
  | "Destination"
  | "Stops"
  | "Route"
  | "Dates"
  | "Length"
  | "Party"
  | "Budget"
  | "Limit"
  | "Currency"
  | "Style";

export function assume(topic: Topic, ...notes: (string | null | undefined)[]): string[] {
  return notes.flatMap((note) => (note ? [`${topic}: ${note}`] : []));
}

export function withdraw(assumptions: readonly string[], topics: readonly Topic[]): string[] {
  return assumptions.filter((text) => !topics.some((topic) => text.startsWith(`${topic}: `)));
}
