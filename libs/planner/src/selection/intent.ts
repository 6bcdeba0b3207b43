import { anyOf, pattern, tidy } from "@tripmate/travel/parse/text";
import type { Reading } from "../reading/reading.ts";

export type Stance = "asked" | "declined" | null;

/** What a request asks for, by its wording. */
export interface Intent {
  /** False for a question that is no trip, such as one about visas. */
  wantsItinerary: boolean;
  /** False when only a part is asked for, such as hotels. */
  wholeTrip: boolean;
  flights: Stance;
  hotels: Stance;
  weather: boolean;
  money: boolean;
}

const FLIGHTS = anyOf(
  "flights?, fly(?:ing)?, airfares?, airlines?, airports?, planes?, (?:one[ -]way|return) tickets?",
);
const HOTELS = anyOf(`hotels?, hostels?, accommodations?, lodging, resorts?, airbnbs?, rooms?,
  (?:where|places?|areas?|neighbou?rhoods?) (?:\\w+ ){0,2}stay`);

const anyWord = (list: string): RegExp => pattern`\b${anyOf(list)}\b`;

const WEATHER = anyWord(`
  weather, forecast, climate, temperatures?, rain(?:y|ing)?, snow(?:ing)?, monsoon, pack(?:ing)?,
  wear, umbrella, (?:how|it be|is it) (?:hot|cold|warm|humid), best (?:time|month|season)`);
const MONEY = anyWord(String.raw`
  budget\w*, costs?, pric(?:e|es|ey), cheap\w*, expens\w+, afford\w*, money,
  how much(?! time| luggage), inexpensive, shoestring`);
const PLANNING = anyWord(
  "plan(?! to| on), itinerary, schedule, organi[sz]e, arrange, day[ -]by[ -]day",
);
const TRIP = anyWord(`
  (?<!round[ -])trip, holiday, vacation, getaway, tour, honeymoon, journey, break, visit(?:ing)?,
  sightseeing, explor(?:e|ing), go(?:ing)? to, travell?(?:ing)?`);
const PRACTICAL = anyWord(String.raw`
  visas?, passports?, vaccin\w+, shots, insurance, safe(?:ty)?, plugs?, adapt[eo]rs?, sockets?,
  currency, exchange rate, tip(?:ping)?, language, sim, customs, luggage, baggage, carry[ -]on,
  time (?:zone|difference), tap water, how far, entry requirements?`);
const QUESTION_WORD = anyOf(
  "what, which, when, where, how, why, is, are, do, does, should, will, (?:can|may|am) i, tell me",
);
const QUESTION = pattern`\?|^${QUESTION_WORD}\b`;

const PART = `(?:${FLIGHTS}|${HOTELS})`;
const OPENS_WITH_A_PART = pattern`^(?!\d|fly)(?:[\w']+ ){0,5}${PART}\b`;
const ONLY = "(?:only|just)(?: (?:need|want|the|a|find))*";
const ONLY_A_PART = pattern`\b${ONLY} ${PART}\b|\b${PART} only\b`;

const NEEDS_NO = anyOf(String.raw`
  no, without, skip, exclud\w+, (?:don'?t|do not) (?:need|want|include), no need for,
  already (?:have|got|booked), have booked`);
const SMALL_WORDS = "(?: (?:a|the|any|my|our|booked|to))*";
const IS_SETTLED =
  "(?:(?:is|are|already|all|been|have|has) ){0,3}(?:booked|sorted|covered|arranged|not needed)";
const DRIVING = pattern`\b(?:we're|we are|i'm|i am|we'll be) driving\b`;
const HOSTED = pattern`\bstay(?:ing)? with (?:my |our |a )?(?:friend|family|relative|parent)`;

function stanceOn(text: string, subject: string, otherwiseCovered: RegExp): Stance {
  const declined = [
    pattern`\b${NEEDS_NO}${SMALL_WORDS} (?:\w+ (?:or|and) )?${subject}\b`,
    pattern`\b${subject}(?: and \w+)? ${IS_SETTLED}\b`,
    otherwiseCovered,
  ];
  if (declined.some((phrase) => phrase.test(text))) return "declined";
  return pattern`\b${subject}\b`.test(text) ? "asked" : null;
}

/** A structured trip with no query is a whole trip. */
export function readIntent(query: string | null, reading: Reading): Intent {
  const text = tidy(query ?? "");
  const flights = stanceOn(text, FLIGHTS, DRIVING);
  const hotels = stanceOn(text, HOTELS, HOSTED);
  const weather = WEATHER.test(text);
  const money = MONEY.test(text);

  const hasLength = reading.days !== null;
  const namesAPart = flights === "asked" || hotels === "asked";
  const plans = PLANNING.test(text);
  const practical = PRACTICAL.test(text) || weather;
  const describesTrip = TRIP.test(text) || hasLength;
  const opensAsQuestion = QUESTION.test(text.split(/(?<=[.!?])\s/)[0] ?? "") || !hasLength;
  const onlyAsks =
    practical && !plans && (!describesTrip || (QUESTION.test(text) && opensAsQuestion));
  const seeksAPart = OPENS_WITH_A_PART.test(text) && !TRIP.test(text);
  const limited = ONLY_A_PART.test(text);
  const partOnly = namesAPart && (limited || (!plans && (seeksAPart || !describesTrip)));
  const openQuestion =
    QUESTION.test(text) && !plans && !hasLength && !/\btrip|holiday|vacation/i.test(text);

  const wantsItinerary = !onlyAsks && !openQuestion && (!partOnly || hasLength || plans);
  return {
    wantsItinerary,
    wholeTrip: wantsItinerary && !partOnly,
    flights,
    hotels,
    weather,
    money,
  };
}
