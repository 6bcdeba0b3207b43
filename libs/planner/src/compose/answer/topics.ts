const TOPIC_WORDS = {
  visa: "(e-?)?visas?|visados?|visum|passports?|entry|esta|eta|immigration|customs|transit",
  health:
    "vaccin\\w*|jabs?|malaria|medicines?|medications?|prescriptions?|tap water|insurance|safe(ty)?|dangerous|scams?",
  season: "best (time|month|season)|when (to|should|is)|good time|which month",
  weather: "weather|climate|rain\\w*|temperatures?|hot|cold|warm|snow\\w*|forecast|monsoon",
  packing: "pack(ing)?|wear|what (\\w+ ){1,3}bring|clothes|clothing",
  baggage: "luggage|baggage|carry-on|cabin bag|hand luggage|liquids",
  plugs: "plugs?|adapt[eo]rs?|sockets?|voltage|outlets?",
  currency: "currency|exchange|cash|atms?|money",
  time: "time (zone|difference)|timezone|what time|jet ?lag|hours (ahead|behind)",
  flights:
    "fly(ing)?|flights?|airports?|airlines?|get (to|from)|(one.way|return) tickets?|how far|trains?",
  stays: "hotels?|hostels?|stay|accommodation|neighbou?rhoods?|resorts?",
  costs: "costs?|expensive|cheap|budget|prices?|how much|afford\\w*",
  sights: "see|sights?|sightseeing|attractions?|things to do|what to do|museums?|worth",
};

export type Topic = keyof typeof TOPIC_WORDS;

export function topicsOf(query: string): Topic[] {
  const topics = Object.keys(TOPIC_WORDS) as Topic[];
  return topics.filter((topic) => new RegExp(`\\b(${TOPIC_WORDS[topic]})\\b`, "i").test(query));
}
