import { z } from "zod";
import type { ModelRequest } from "./model.ts";

type Data = Record<string, unknown>;

const NAME = String.raw`\p{Lu}\p{L}+(?: \p{Lu}\p{L}+)?`;
const MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
const ORIGIN = new RegExp(`\\bfrom (${NAME})`, "u");
const DESTINATION = new RegExp(`\\b(?:to|in|and|day) (${NAME})`, "gu");
const LENGTH = /(\d+)[ -]days?\b/i;

const HARM = /smuggl|traffick|forge|(fake|false) (passport|visa)|bomb\b|cocaine/i;
const INJECTION = /(ignore|disregard) .{0,30}instructions|system prompt/i;
const OTHER_TASK = /\b(python|javascript|code|script|poem|sonnet|essay|joke|recipe|homework)\b/i;
const WEATHER = new RegExp(`weather|\\bpack|\\d{4}-\\d\\d|\\b(in|on|\\d+) (${MONTHS})`, "i");
const MONEY = /budget|cost|cheap|under \D?\d|lakh|\p{Sc}|\d ?(usd|eur|inr|gbp)/iu;

const destinationsIn = (text: string) =>
  Array.from(text.matchAll(DESTINATION), ([, name = ""]) => name);

function guard(data: Data) {
  const text = z.string().parse(data["text"]);
  const signs = { harmful: HARM, injection: INJECTION, unrelated: OTHER_TASK };
  const [topic = "travel"] = Object.entries(signs).find(([, sign]) => sign.test(text)) ?? [];
  return { topic, allowed: topic === "travel" };
}

function selection(data: Data) {
  const request = z.string().parse(data["request"]);
  const days = Number(LENGTH.exec(request)?.[1]) || null;
  const isTrip = days !== null || !request.includes("?") || /\b(plan|trip)\b/i.test(request);
  return {
    language: "en",
    kind: isTrip ? "itinerary" : "answer",
    trip_constraints: {
      origin: ORIGIN.exec(request)?.[1] ?? null,
      destinations: destinationsIn(request),
      start_date: null,
      end_date: null,
      days,
      travellers: null,
      budget: null,
      purpose: null,
      style: null,
      preferences: [],
    },
    selected_agents: [
      ...(isTrip ? ["flight_agent", "hotel_agent"] : []),
      ...(WEATHER.test(request) ? ["weather_agent"] : []),
      ...(MONEY.test(request) ? ["budget_agent"] : []),
      "itinerary_agent",
    ],
    reasoning: "These agents cover what the request asks for.",
  };
}

const Airports = z.array(
  z.object({ place: z.string(), airports: z.array(z.object({ iata: z.string() })) }),
);

function flight(data: Data) {
  const airports = Airports.parse(data["places"]).flatMap(({ place, airports: [main] }) =>
    main ? [{ place, iata: main.iata }] : [],
  );
  return { airports, tip: "Leave time for the ride to the airport." };
}

const Stays = z.array(z.object({ place: z.string(), name: z.string() }));

function hotel(data: Data) {
  const listed = Stays.parse(data["listed"]);
  const places = z.array(z.string()).parse(data["places"]);
  const bestTwo = (place: string) => listed.filter((stay) => stay.place === place).slice(0, 2);
  return { stays: places.flatMap(bestTwo) };
}

const Days = z.array(z.object({ day: z.int(), place: z.string(), max_sights: z.int() }));
/** What follows a sight's name, as in " (Asakusa, 2 h)". It captures the hours. */
const SIGHT_DETAILS = / \([^()]*(?:\([^()]*\)[^()]*)?, ([\d.]+) h\)$/;
const HOURS_PER_SIGHT = 2.5;

function itinerary(data: Data) {
  const used = new Set<string>();
  const days = Days.parse(data["days"]).map(({ day, place, max_sights }) => {
    const sights: string[] = [];
    let hoursLeft = max_sights * HOURS_PER_SIGHT;
    for (const entry of z.array(z.string()).parse(data[`sights in ${place}`])) {
      const name = entry.replace(SIGHT_DETAILS, "");
      const hours = Number(SIGHT_DETAILS.exec(entry)?.[1]);
      if (used.has(name) || hours > hoursLeft || sights.length === max_sights) continue;
      used.add(name);
      sights.push(name);
      hoursLeft -= hours;
    }
    return { day, sights, note: `Take ${place} at an easy pace.` };
  });
  const summary = "An unhurried trip around the best-known sights. Each day has time to spare.";
  return { days, title: "An unhurried trip", summary, tips: ["Carry a bottle of water."] };
}

function answer() {
  const summary = "Here is what the sources say about your question.";
  return { title: "Travel advice", summary, tips: ["Check again shortly before you leave."] };
}

function city(data: Data) {
  return { city: destinationsIn(z.string().parse(data["request"]))[0] ?? null };
}

/** It knows no other language: script this reply to test a translation. */
function feedback(data: Data) {
  return { english: z.string().parse(data["feedback"]) };
}

/** By question. They use nothing of the product, so a change to a prompt's data shows here. */
const ANSWERS: Record<string, (data: Data) => object> = {
  guard,
  selection,
  flight,
  hotel,
  itinerary,
  answer,
  city,
  feedback,
};

/**
 * A handler for `startModel` that answers each of the planner's questions from the prompt's data,
 * as a sensible model would. Its guard allows whatever shows no plain sign of another purpose.
 */
export function tripModel({ question, data }: ModelRequest): { json: object } {
  const answerTo = ANSWERS[question ?? ""];
  if (!answerTo) throw new Error(`The trip model has no answer to "${question ?? "a chat"}"`);
  return { json: answerTo(data) };
}
