import { PlanKind } from "@tripmate/contracts";
import { estimateTokens, type Question } from "@tripmate/models";
import { sightsOn } from "@tripmate/travel/sights";
import { z } from "zod";
import { constraintsOf } from "../constraints.ts";
import type { Setting } from "../statement.ts";

/** Each kind of mark, with the form of its value. */
const KINDS = {
  origin: 'where the travellers set out: "Leeds, GB"',
  stop: 'a town, region, country or named tour to stay in, in travelling order: "Rome, IT"',
  time_at: 'the time at one of several stops: "Rome: 3 nights"',
  return_from: 'the place that they go home from: "Venice, IT"',
  order: 'only if asked for: "Kyoto > Tokyo", "first: Kyoto" or "last: Tokyo"',
  avoid: 'a place, sight, hotel or kind of sight not wanted: "museums"',
  sight: 'a sight or day trip to include, which is no stop: "Louvre" or "Louvre: day 2 morning"',
  dates: '"12 May to 20 May", "12 May", "until 20 May", "in June", "next Friday" or "in 10 days"',
  length: 'of the whole trip: "5 days", "4 nights", "2 weeks" or "weekend"',
  party: 'everyone, if given as a total: "4" or "2 x 4"',
  adults: 'one mark for each mention, such as "me", "my wife", "we" or "3 friends": the count',
  children: "the count",
  child_ages: '"4, 9" or "18 months"',
  rooms: "the count",
  budget: '"4500 EUR", "900 USD per person" or "120 GBP a night"',
  budget_excludes: "flights, stays, food or activities",
  style: "budget, mid-range or luxury",
  hotel_class: '"4 stars"',
  hotel: "its name",
  room_type: 'if required: entire, private, shared or "no shared"',
  must_allow: "by a stay's rules: pets, smoking, parties, visitors or children",
  cuisine: '"Indian", "sushi" or "no Chinese"',
  cabin: "economy, premium_economy, business or first",
  mode: 'train, car, hire car, bus, ferry, taxi, or "no flight" and the like',
  booked: "flights or stays, which need no planning",
  arrival: 'the time of landing: "18:00"',
  departure: 'the time of the journey home: "09:05"',
  event: 'fixed to a day or hour: "meeting: Tuesday 09:00"',
  need: '"wheelchair", "vegetarian" and the like',
  interest: '"food", "hiking" and the like',
  pace: "relaxed or packed",
  purpose: '"business", "honeymoon" and the like',
  wish: "any other wish, by what it is about: journey, stay or days",
  question: 'a question to answer: ""',
  context:
    'words that ask nothing of this trip, such as past trips, dropped ideas, greetings and signatures: ""',
};

/** These are offered only for a remark on a draft. */
const CHANGES = {
  only_stop: 'a stop that replaces all the others: "Bali, ID"',
  lengthen: '"+2 days", "-1 night", "Kyoto: +2 nights", or "Kyoto: rest" for the nights left over',
  move_dates: '"+3 days" for later, "-1 week" for earlier',
  joining: 'people who join or leave: "+1", "-2"',
  budget_change: '"+500 EUR", "-20%" or "none"',
  restyle: '"up" or "down", or "hotel up", "hotel down" or "another hotel"',
  waive: 'no longer needed: "cuisine: Thai", "must_allow: pets" or "room_type"',
  light_day: '"day 3"',
  free_day: '"day 3"',
  section: 'a part to add to the plan: the name of its agent in "agents"',
};

export type MarkKind = keyof typeof KINDS | keyof typeof CHANGES;

/** Servers that enforce a schema keep to the listed names. From others, an odd one costs only itself. */
const oneOf = (names: readonly string[]) => z.string().meta({ enum: [...names] });
const marksOf = (kinds: object) =>
  z.array(z.object({ quote: z.string(), kind: oneOf(Object.keys(kinds)), value: z.string() }));

const firstReplyOf = (agents: readonly string[]) =>
  z.object({
    language: z.string(),
    kind: PlanKind,
    marks: marksOf(KINDS),
    selected_agents: z.array(oneOf(agents)).meta({ maxItems: agents.length }),
    reasoning: z.string(),
  });
const LaterReply = z.object({ language: z.string(), marks: marksOf({ ...KINDS, ...CHANGES }) });

export type Reply = z.infer<typeof LaterReply> & Partial<z.infer<ReturnType<typeof firstReplyOf>>>;
export type Mark = Reply["marks"][number];

const describe = (kinds: object) =>
  Object.entries(kinds)
    .map(([kind, form]) => `- ${kind}: ${String(form)}`)
    .join("\n");

const MARKING = `language: that of "text", as a two-letter code.
marks: cover all of "text". A mark has a quote, copied exactly from "text" and as short as says it; \
a kind; and a value, in English and in the form below. Quotes may overlap. Never guess, add up or \
work out a date: every name and figure in a value must be in its quote.
If "problems" is given, your last answer had them: correct them.
${describe(KINDS)}`;

const FIRST = `Mark what a travel request says, and choose the agents to work on it.
${MARKING}
kind: "itinerary" if a trip is to be planned, "answer" for any other travel question.
selected_agents: those of "agents" that "text" calls for, going by their descriptions.
reasoning: one sentence on why these agents.`;

const LATER = `Mark what "text" asks to change in "trip", and nothing that it leaves alone. To swap a \
stop, mark the old one avoid and the new one stop. order may also be "reverse".
${MARKING}
${describe(CHANGES)}`;

const OUTPUT_TOKENS = { base: 500, perTextToken: 6, most: 3000 };

function tripSoFar({ requirements, draft }: Setting) {
  const { origin, destinations, start_date, days, travellers } = constraintsOf(requirements);
  return {
    origin: origin?.name,
    stops:
      draft?.brief.stops.map(({ place, nights }) => `${place.name}: ${nights} nights`) ??
      destinations.map(({ name }) => name),
    start_date: draft?.brief.start_date ?? start_date,
    days: draft?.brief.days ?? days,
    travellers,
  };
}

/** `problems` are those of an earlier reply to the same question. */
export function readingQuestion(
  text: string,
  setting: Setting,
  problems: string[],
): Question<Reply> {
  const isFirst = setting.requirements.length === 0 && !setting.draft;
  const { agents = [] } = setting;
  const plan = setting.draft?.plan;
  const named = plan && {
    in_the_draft: [...plan.stays, ...plan.days.flatMap(sightsOn)].map(({ name }) => name),
  };
  return {
    name: isFirst ? "request" : "feedback",
    instructions: isFirst ? FIRST : LATER,
    data: {
      ...(!isFirst && { trip: tripSoFar(setting) }),
      agents: Object.fromEntries(agents.map(({ name, description }) => [name, description])),
      text,
      ...(problems.length > 0 && { problems }),
    },
    ...(named && { evidence: named }),
    schema: isFirst ? firstReplyOf(agents.map(({ name }) => name)) : LaterReply,
    maxOutputTokens: Math.min(
      OUTPUT_TOKENS.most,
      OUTPUT_TOKENS.base + OUTPUT_TOKENS.perTextToken * estimateTokens(text),
    ),
  };
}
