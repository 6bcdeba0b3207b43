type Topic =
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

/** Each assumption opens with its topic. */
export function assume(topic: Topic, ...notes: (string | null | undefined)[]): string[] {
  return notes.flatMap((note) => (note ? [`${topic}: ${note}`] : []));
}
