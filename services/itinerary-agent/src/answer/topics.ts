import { anyOf, pattern, tidy } from "@tripmate/travel/parse/text";

const TOPIC_WORDS = {
  visa: `(e-?)?visas?, visados?, visum, passports?, entry, esta, eta, immigration, customs,
    transit`,
  health: String.raw`vaccin\w*, jabs?, malaria, medicines?, medications?, prescriptions?, tap water,
    insurance, safe(ty)?, dangerous, scams?`,
  season: "best (time|month|season), when (to|should|is), good time, which month",
  weather: String.raw`weather, climate, rain\w*, temperatures?, hot, cold, warm, snow\w*, forecast,
    monsoon`,
  packing: String.raw`pack(ing)?, wear, what (\w+ ){1,3}bring, clothes, clothing`,
  baggage: "luggage, baggage, carry-on, cabin bag, hand luggage, liquids",
  plugs: "plugs?, adapt[eo]rs?, sockets?, voltage, outlets?",
  currency: "currency, exchange, cash, atms?, money",
  time: "time (zone|difference), timezone, what time, jet ?lag, hours (ahead|behind)",
  flights: `fly(ing)?, flights?, airports?, airlines?, get (to|from), (one.way|return) tickets?,
    how far, trains?`,
  stays: "hotels?, hostels?, stay, accommodation, neighbou?rhoods?, resorts?",
  costs: String.raw`costs?, expensive, cheap, budget, prices?, how much, afford\w*`,
  sights: "see, sights?, sightseeing, attractions?, things to do, what to do, museums?, worth",
};

export type Topic = keyof typeof TOPIC_WORDS;

export function topicsOf(query: string): Topic[] {
  const topics = Object.keys(TOPIC_WORDS) as Topic[];
  const text = tidy(query);
  return topics.filter((topic) => pattern`\b${anyOf(TOPIC_WORDS[topic])}\b`.test(text));
}
