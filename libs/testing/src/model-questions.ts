import type { ChatRequest } from "./model-wire.ts";

const SHAPE = /^Reply with one JSON object of this shape.*\n(.*)/m;

/** By a field that only its answer has, or that it has first. */
const QUESTIONS = {
  guard: '{"topic":',
  request: '"selected_agents":',
  feedback: '"marks":',
  flight: '{"airports":',
  hotel: '{"stays":',
  itinerary: '{"days":',
  answer: '{"title":',
  city: '{"city":',
  probe: '{"ok":',
};

/** Tells the question from the shape in its prompt, where the wire has no name for a schema. */
export function questionIn({ messages }: ChatRequest): string | null {
  const shape = SHAPE.exec(messages[0]?.content ?? "")?.[1];
  if (shape === undefined) return null;
  return Object.entries(QUESTIONS).find(([, field]) => shape.includes(field))?.[0] ?? "unknown";
}
