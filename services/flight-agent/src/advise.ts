import type { Brief, FlightFindings } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { oneLine } from "@tripmate/travel/render/text";
import { requirementsOn } from "@tripmate/travel/requirements";
import { z } from "zod";
import { planJourney, withNote } from "./journey.ts";
import type { Research } from "./research.ts";

const INSTRUCTIONS = `You advise a traveller on airports.
airports: for each place, the iata code of the one listed airport that suits the trip and its "requirements" best. \
The first listed is the main one.
tip: one short, practical sentence about the journey, in the given language, or null. \
Name no airline, price, time or link.`;

const Advice = z.object({
  airports: z.array(z.object({ place: z.string(), iata: z.string() })),
  tip: z.string().nullable(),
});

const TIP_LENGTH = { min: 15, max: 200 };
const FIGURE_OR_LINK = /[\p{N}\p{Sc}]|:\/\/|www\.|\w\.[a-z]{2}/u;
const SERVICE_CLAIM =
  /\b(?:airlines?|airways|flies|operate[sd]?|offers?|direct|non-?stop|fares?)\b/i;
/** A capitalised word inside a sentence. */
const PROPER_NOUN = /(?<=[\p{L},;:] )\p{Lu}\p{L}*/gu;

/** A tip may name only the journey's own places and airports, and no fare or service. */
function isGrounded(tip: string, { waypoints }: Research): boolean {
  if (tip.length < TIP_LENGTH.min || tip.length > TIP_LENGTH.max) return false;
  if (FIGURE_OR_LINK.test(tip) || SERVICE_CLAIM.test(tip)) return false;
  const known = waypoints
    .flatMap(({ place, airports }) => [
      place.name,
      place.country_name,
      ...airports.flatMap(({ iata, name }) => [iata, name]),
    ])
    .join(" ");
  return (tip.match(PROPER_NOUN) ?? []).every((word) => known.includes(word));
}

/** One model call. Whatever it chooses that the research does not hold is left out. */
export async function adviseJourney(
  brief: Brief,
  found: Research,
  model: Model,
): Promise<FlightFindings> {
  const usual = planJourney(brief, found);
  if (usual.gateways.length === 0) return usual;

  const advice = await model.ask({
    name: "flight",
    instructions: INSTRUCTIONS,
    data: {
      language: brief.language,
      business: brief.business,
      requirements: requirementsOn("journey", brief.requirements),
      journey: usual.legs.map((leg) => `${leg.from} to ${leg.to} (${leg.mode})`),
    },
    evidence: {
      places: found.waypoints.map(({ place, airports }) => ({
        place: place.name,
        airports: airports.map(({ iata, name }) => ({ iata, name })),
      })),
    },
    schema: Advice,
    maxOutputTokens: 150 + 30 * found.waypoints.length,
  });

  const chosen = advice.airports.map(
    ({ place, iata }) => [place.trim(), iata.trim().toUpperCase()] as const,
  );
  const journey = planJourney(brief, found, new Map(chosen));
  const [first, ...later] = journey.legs;
  const tip = advice.tip && oneLine(advice.tip);
  if (!first || !tip || !isGrounded(tip, found)) return journey;
  return { ...journey, legs: [withNote(first, `AI-written tip: ${tip}`), ...later] };
}
