// Where a plan's facts come from.
import { ADAPTER_NAMES, type Activity, type Plan, type Source } from "@tripmate/contracts";
import type { Line } from "./document.ts";
import type { Wording } from "./labels.ts";
import { seenAt } from "./measures.ts";

type Fact = Pick<Activity, "source" | "offer_source" | "seen_at">;

/** OpenStreetMap's licence asks for these words, and this link, wherever its data are shown. */
export const OSM_CREDIT = {
  text: "© OpenStreetMap contributors",
  url: "https://www.openstreetmap.org/copyright",
};

const isOsm = (source: Source | null | undefined) => source?.name === ADAPTER_NAMES.osm;
export const usesOsm = ({ source, offer_source }: Fact) => isOsm(source) || isOsm(offer_source);

export const isSameSource = (a: Source, b: Source) => a.name === b.name && a.url === b.url;

function factsOf(plan: Plan): Fact[] {
  const choices = [...plan.flights, ...plan.stays];
  return [
    ...choices,
    ...plan.weather,
    ...plan.days.flatMap((day) => day.activities),
    ...(plan.budget?.items ?? []),
    ...choices.flatMap(({ alternatives = [] }) => alternatives),
    ...(plan.sources ?? []).map((source) => ({ source })),
  ];
}

/** Each source once. Wikivoyage's licence asks for the link to each page used. */
export function sourcesOf(plan: Plan): Source[] {
  const sources = factsOf(plan)
    .flatMap(({ source, offer_source }) => [source, offer_source])
    .flatMap((source) => source ?? []);
  const distinct = new Map(sources.map((source) => [`${source.name} ${source.url ?? ""}`, source]));
  return [...distinct.values()];
}

/** In the order of `sourcesOf`. A supplier has the time of its oldest offer. */
export function sourceLines(plan: Plan, wording: Wording): Line[] {
  const facts = factsOf(plan);
  return sourcesOf(plan).map((source) => {
    const { name, url, kind } = source;
    const offers = facts.filter((fact) => (fact.offer_source ?? fact.source)?.name === name);
    const [oldest] = offers.flatMap(({ seen_at }) => seen_at ?? []).toSorted();
    return {
      ...(isOsm(source) ? OSM_CREDIT : { text: name, url }),
      marks: name.toLowerCase().includes(wording.label(kind)) ? [] : [wording.label(kind)],
      detail: oldest ? seenAt(oldest, wording) : null,
    };
  });
}
