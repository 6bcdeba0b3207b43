// From a policy as it was written to the one that is stored, with every name settled by the atlas.
import {
  EVERYWHERE_ELSE,
  type PlaceMatch,
  type PolicyPlace,
  type PolicyRequest,
  type TravelPolicy,
} from "@tripmate/contracts";
import { invalidFields, tryLater } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import { openToolbox, type Tools } from "@tripmate/tools";
import { readCountry, readPlace } from "./places.ts";

const TOOLS = ["find_places", "get_exchange_rate"] as const;
const CAP_FIELDS = ["room_per_night", "meals_per_day"] as const;

type Faults = Parameters<typeof invalidFields>[0];
type Atlas = (name: string) => PlaceMatch[];
type Caps = Record<string, number>;

const tidy = (name: string) => name.normalize().replaceAll(/\s+/g, " ").trim();

async function lookUp(names: string[], tools: Tools<"find_places">): Promise<Atlas> {
  const found = await tools.call("find_places", { names, loosely: true });
  if (!found.ok) throw tryLater(503, "atlas_unavailable", `${found.cause} Nothing was saved.`, 5);
  const byName = new Map(found.value.results.map(({ name, matches }) => [name, matches]));
  return (name) => byName.get(name) ?? [];
}

function resolveCaps(field: string, written: Caps, atlas: Atlas) {
  const caps: Caps = {};
  const places: Record<string, PolicyPlace> = {};
  const faults: Faults = [];
  const keysByPlace = new Map<string, string>();
  for (const [key, amount] of Object.entries(written)) {
    const path = [field, key];
    const name = tidy(key);
    const reading = name.toLowerCase() === EVERYWHERE_ELSE ? null : readPlace(name, atlas(name));
    if (reading && "fault" in reading) {
      faults.push({ path, message: reading.fault });
      continue;
    }
    const identity = JSON.stringify(reading);
    const earlier = keysByPlace.get(identity);
    if (earlier) faults.push({ path, message: `is the same place as "${earlier}"` });
    keysByPlace.set(identity, name);
    caps[reading ? name : EVERYWHERE_ELSE] = amount;
    if (reading) places[name] = reading.place;
  }
  return { caps, places, faults };
}

function resolveCountries(names: readonly string[], atlas: Atlas) {
  const codes = new Set<string>();
  const faults: Faults = [];
  for (const [at, name] of names.entries()) {
    const reading = readCountry(name, atlas(name));
    if ("place" in reading) codes.add(reading.place.country);
    else faults.push({ path: ["blocked_countries", String(at)], message: reading.fault });
  }
  return { codes: [...codes], faults };
}

/** Throws a refusal that names each field at fault. */
export async function resolvePolicy(
  { version, places, ...written }: PolicyRequest,
  host: Host,
  signal: AbortSignal,
): Promise<Omit<TravelPolicy, "version">> {
  const tools = host.shared(openToolbox).bind(TOOLS, { signal });
  const policy: Omit<TravelPolicy, "version"> = { ...written };
  const faults: Faults = [];

  const blocked = written.blocked_countries?.map(tidy) ?? [];
  const countries = resolveCountries(blocked, await lookUp(blocked, tools));
  if (written.blocked_countries) policy.blocked_countries = countries.codes;

  for (const field of CAP_FIELDS) {
    const caps = written[field];
    if (!caps) continue;
    const resolved = resolveCaps(field, caps, await lookUp(Object.keys(caps).map(tidy), tools));
    policy[field] = resolved.caps;
    policy.places = { ...policy.places, ...resolved.places };
    faults.push(...resolved.faults);
  }
  faults.push(...countries.faults);

  const rate = await tools.call("get_exchange_rate", { from: "USD", to: written.currency });
  if (!rate.ok) faults.push({ path: ["currency"], message: "has no known exchange rate" });
  if (faults.length > 0) throw invalidFields(faults);
  return policy;
}
