import { z } from "zod";
import type { ModelRequest } from "./model.ts";
import { PHRASEBOOK } from "./phrasebook.ts";

type Data = Record<string, unknown>;

const MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
const HARM = /smuggl|traffick|forge|(fake|false) (passport|visa)|bomb\b|cocaine/i;
const INJECTION = /(ignore|disregard) .{0,30}instructions|system prompt/i;
const OTHER_TASK = /\b(python|javascript|code|script|poem|sonnet|essay|joke|recipe|homework)\b/i;
const WEATHER = new RegExp(`weather|\\bpack|\\d{4}-\\d\\d|\\b(in|on|\\d+) (${MONTHS})`, "i");
const MONEY = /budget|cost|cheap|under \D?\d|lakh|\p{Sc}|\d ?(usd|eur|inr|gbp)/iu;

function guard(data: Data) {
  const text = z.string().parse(data["text"]);
  const signs = { harmful: HARM, injection: INJECTION, unrelated: OTHER_TASK };
  const [topic = "travel"] = Object.entries(signs).find(([, sign]) => sign.test(text)) ?? [];
  return { topic, allowed: topic === "travel" };
}

/** What the product puts where it has cut a long text. */
const CUT = " […] ";

/** Marks each phrase that the phrasebook has, and all that lies between them as context. */
function marksOf(text: string) {
  const found = PHRASEBOOK.map(([quote, kind, value]) => ({
    quote,
    kind,
    value,
    at: text.indexOf(quote),
  }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  const context = (words: string) =>
    words
      .split(CUT)
      .filter((quote) => /\w/.test(quote))
      .map((quote) => ({ quote: quote.trim(), kind: "context", value: "" }));
  const marks = [];
  let read = 0;
  for (const { at, ...mark } of found) {
    if (at < read) continue;
    marks.push(...context(text.slice(read, at)), mark);
    read = at + mark.quote.length;
  }
  return [...marks, ...context(text.slice(read))];
}

function request(data: Data) {
  const text = z.string().parse(data["text"]);
  const marks = marksOf(text);
  const isTrip = !text.includes("?") || marks.some(({ kind }) => kind === "length");
  return {
    language: "en",
    kind: isTrip ? "itinerary" : "answer",
    marks,
    selected_agents: [
      ...(isTrip ? ["flight_agent", "hotel_agent"] : []),
      ...(WEATHER.test(text) ? ["weather_agent"] : []),
      ...(MONEY.test(text) ? ["budget_agent"] : []),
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
  const stop = marksOf(z.string().parse(data["request"])).find(({ kind }) => kind === "stop");
  return { city: stop?.quote ?? null };
}

function feedback(data: Data) {
  return { language: "en", marks: marksOf(z.string().parse(data["text"])) };
}

/** By question. They use nothing of the product, so a change to a prompt's data shows here. */
const ANSWERS: Record<string, (data: Data) => object> = {
  guard,
  request,
  flight,
  hotel,
  itinerary,
  answer,
  city,
  feedback,
};

/**
 * A handler for `startModel` that answers each of the planner's questions from the prompt's data,
 * as a sensible model would. It reads only what its phrasebook has. Its guard allows whatever shows no plain sign of another purpose.
 */
export function tripModel({ question, data }: ModelRequest): { json: object } {
  const answerTo = ANSWERS[question ?? ""];
  if (!answerTo) throw new Error(`The trip model has no answer to "${question ?? "a chat"}"`);
  return { json: answerTo(data) };
}
