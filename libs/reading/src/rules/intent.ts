// Whether a request is for a whole trip, for a part of one, or is only a question.
import { anyOf, anyWord, findAll, pattern } from "@tripmate/travel/parse/text";
import type { Sheet } from "../sheet.ts";
import { section, type ReaderResult } from "../statement.ts";

const FLIGHTS = anyOf(
  "flights?, fly(?:ing)?, airfares?, airlines?, airports?, planes?, (?:one[ -]way|return) tickets?",
);
const HOTELS = anyOf(`hotels?, hostels?, accommodations?, lodging, resorts?, airbnbs?, rooms?,
  (?:where|places?|areas?|neighbou?rhoods?) (?:\\w+ ){0,2}stay`);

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

export function readIntent(sheet: Sheet): Pick<ReaderResult, "wantsTrip" | "wholeTrip"> {
  const { text } = sheet;
  const kinds = sheet.found.map(({ claim }) => claim);
  const hasLength = kinds.some(
    (claim) =>
      claim.kind === "length" ||
      (claim.kind === "stop" && claim.stay) ||
      (claim.kind === "dates" && claim.end),
  );
  const [flights] = findAll(sheet.rest(), pattern`\b${FLIGHTS}\b`);
  const [hotels] = findAll(sheet.rest(), pattern`\b${HOTELS}\b`);

  const plans = PLANNING.test(text);
  const describesTrip = TRIP.test(text) || hasLength;
  const opensAsQuestion = QUESTION.test(text.split(/(?<=[.!?])\s/, 1)[0] ?? "") || !hasLength;
  const isPractical = PRACTICAL.test(text) || WEATHER.test(text);
  const onlyAsks =
    isPractical && !plans && (!describesTrip || (QUESTION.test(text) && opensAsQuestion));
  const isQualified = kinds.some(({ kind }) => kind === "cabin" || kind === "mode");
  const seeksAPart = OPENS_WITH_A_PART.test(text) && !TRIP.test(text);
  const partOnly =
    Boolean(flights ?? hotels) &&
    !kinds.some(({ kind }) => kind === "booked") &&
    (ONLY_A_PART.test(text) || (!plans && ((seeksAPart && !isQualified) || !describesTrip)));
  const openQuestion =
    QUESTION.test(text) &&
    !plans &&
    !hasLength &&
    (/^where\b/i.test(text) || !/\btrip|holiday|vacation/i.test(text));
  const wantsTrip = !onlyAsks && !openQuestion && (!partOnly || hasLength || plans);

  const wholeTrip = wantsTrip && !partOnly;
  // One meeting does not make a holiday a business trip.
  const [holiday] = findAll(sheet.rest(), anyWord("holiday, vacation"));
  if (holiday && kinds.some(({ kind }) => kind === "event")) {
    sheet.state({ kind: "purpose", name: "leisure" }, holiday);
  }
  const [weather, money] = [WEATHER, MONEY].map((phrase) => findAll(text, phrase)[0]);
  if (flights && !wholeTrip) sheet.state(section("flight_agent"), flights);
  if (hotels && !wholeTrip) sheet.state(section("hotel_agent"), hotels);
  if (weather && !wantsTrip && sheet.isFree(weather)) {
    sheet.state(section("weather_agent"), weather);
  }
  if (
    money &&
    !kinds.some(({ kind }) => kind === "budget") &&
    sheet.clauseOf(money).words.some((word) => sheet.isFree(word))
  ) {
    sheet.note(section("budget_agent"), money);
  }
  return { wantsTrip, wholeTrip };
}
