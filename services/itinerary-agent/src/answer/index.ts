import { type Plan, Prose } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { statesALimit } from "@tripmate/understanding/brief/gaps";
import { finishPlan } from "@tripmate/itinerary/finish";
import { isEnglish, languageName } from "@tripmate/itinerary/language";
import { trustedProse } from "@tripmate/itinerary/prose";
import { shortRequest } from "@tripmate/itinerary/question";
import { gatherParts } from "@tripmate/itinerary/sections";
import { destinationsOf, type Trip } from "@tripmate/itinerary/trip";
import type { Answerer, AnswerTools, Part } from "./part.ts";
import { flights, season, sights, stays, weather } from "./places.ts";
import { baggage, costs, currency, health, plugs, time, visa } from "./practical.ts";
import { suggestions } from "./suggestions.ts";
import { type Topic, topicsOf } from "./topics.ts";

const ANSWERERS: Record<Topic, Answerer> = {
  visa: ({ place }) => visa(place),
  health: ({ place }) => health(place),
  season,
  weather,
  packing: weather,
  baggage,
  plugs,
  currency,
  time,
  flights,
  stays,
  costs,
  sights,
};

const GENERAL_PACKING: Part = {
  text:
    "Pack your documents, medicines, chargers, an adapter, layers and shoes for walking. " +
    "Name the place and the month for advice that fits the weather.",
};

const WITHOUT_A_PLACE: [Topic, Part][] = [
  ["visa", visa()],
  ["health", health()],
  ["baggage", baggage()],
  ["packing", GENERAL_PACKING],
];

const NO_DIRECT_ANSWER: Part = {
  text: "TripMate has no direct answer to that. Here is what it knows.",
};
const NOTHING_FOUND = "TripMate's sources have no answer to this question.";

const INSTRUCTIONS = `Answer the travel question in "request" in "language", from "facts" where they
apply, and say so when you do not know. Write a short title, a summary of up to four sentences and
up to three practical tips. Give no prices, links, hotels, flights or visa rules.`;

async function partsOf(trip: Trip, tools: AnswerTools): Promise<Part[]> {
  const limits = trip.brief.gaps.filter(statesALimit);
  if (limits.length > 0) return limits.map((text) => ({ text }));
  const topics = topicsOf(trip.query);
  if (trip.brief.nightly_limit) topics.push("costs");
  const places = trip.brief.stops.map(({ place }) => place);
  if (places.length === 0) {
    const parts = WITHOUT_A_PLACE.flatMap(([topic, part]) => (topics.includes(topic) ? part : []));
    return parts.length > 0 ? parts : [await suggestions(trip, tools)];
  }
  const ask = (chosen: Topic[]): Promise<Part[]> => {
    const answerers = [...new Set(chosen.map((topic) => ANSWERERS[topic]))];
    return Promise.all(
      places.flatMap((place) => answerers.map(async (answer) => answer({ trip, place, tools }))),
    );
  };
  const parts = await ask(topics);
  if (parts.some(({ text }) => text)) return parts;
  const overview = await ask(["sights", "season", "currency"]);
  return [NO_DIRECT_ANSWER, ...parts, ...overview.map(({ weather, ...part }) => part)];
}

function distinctWeather(parts: readonly Part[]): Plan["weather"] {
  const reports = parts.flatMap((part) => part.weather ?? []);
  const keyed = reports.map((report) => {
    const { place, kind, date, month } = report;
    return [[place, kind, date, month].join(), report] as const;
  });
  return [...new Map(keyed).values()];
}

/** A travel question's answer, or suggestions when it names no place. It has no days. */
export async function composeAnswer(trip: Trip, tools: AnswerTools, model?: Model): Promise<Plan> {
  const { brief } = trip;
  const parts = await partsOf(trip, tools);
  const facts = [...new Set(parts.flatMap(({ text }) => text || []))];
  const points = parts.flatMap((part) => part.points ?? []);
  const reply = await model?.ask({
    name: "answer",
    instructions: INSTRUCTIONS,
    data: { request: shortRequest(trip), language: languageName(brief.language) },
    evidence: { facts: [...facts, ...points] },
    schema: Prose,
    maxOutputTokens: 500,
  });
  const prose = reply && trustedProse(reply, trip);
  const language = prose ? brief.language : "en";
  const where = destinationsOf(brief);
  const title = where ? `About ${where}` : "Travel advice";
  const sources = parts.flatMap((part) => part.sources ?? []);
  const answered = !parts.includes(NO_DIRECT_ANSWER) && facts.length > 0;
  return finishPlan({ ...trip, answered: answered || Boolean(prose?.summary) }, gatherParts(trip), {
    kind: "answer",
    title: isEnglish(language) ? title : prose?.title || title,
    language,
    summary: [prose?.summary, ...facts].filter(Boolean).join("\n\n") || NOTHING_FOUND,
    weather: distinctWeather(parts),
    days: [],
    recommendations: [...(prose?.tips ?? []), ...points],
    sources: [...new Map(sources.map((source) => [source.url ?? source.name, source])).values()],
    gaps: parts.flatMap((part) => part.gaps ?? []),
  });
}
