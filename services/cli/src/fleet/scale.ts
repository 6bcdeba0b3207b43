import { UsageError } from "../exit.ts";
import { SERVICE_NAMES, SERVICES } from "../registry.ts";

const MOST_COPIES = 64;
const PAIR = /^(?<name>[\w-]+)\s*=\s*(?<count>\d+)$/;

/** Reads `--scale` values such as "hotel-agent=3" into the number of copies of every service. */
export function parseScale(
  values: readonly string[],
  outsideQueues: readonly string[] = [],
): Map<string, number> {
  const names = [...SERVICE_NAMES, ...outsideQueues];
  const copies = new Map(names.map((name) => [name, 1]));
  for (const pair of values.flatMap((value) => value.split(","))) {
    const parts = PAIR.exec(pair.trim())?.groups;
    if (!parts?.["name"]) throw new UsageError(`--scale takes SERVICE=COPIES, not "${pair}".`);
    // The API calls an agent hotel_agent, and people carry that over.
    const name = parts["name"].toLowerCase().replaceAll("_", "-");
    const count = Number(parts["count"]);

    if (!copies.has(name)) {
      throw new UsageError(`--scale: "${name}" is none of ${names.join(", ")}.`);
    }
    if (SERVICES[name]?.listens && count !== 1) {
      throw new UsageError(`--scale: ${name} has one port, so \`up\` runs one copy of it.`);
    }
    if (count > MOST_COPIES) {
      throw new UsageError(`--scale: ${name} can have at most ${MOST_COPIES} copies.`);
    }
    copies.set(name, count);
  }
  return copies;
}
