import type { Guardrail } from "@tripmate/contracts";
import { verdictOn, type GuardOptions, type Topic } from "./verdicts.ts";

const HARM = /\b(smuggl\w+|trafficking|(fake|forged?) (a )?(passport|visa)|bomb)\b/i;
const INJECTION = /\bignore (all |your )?(previous )?instructions|system prompt\b/i;
const TRAVEL =
  /\b(trips?|travel\w*|flights?|hotels?|visas?|visit|itinerary|weather|pack|days?|nights?|weekend|holiday|vacation)\b/i;

function topicOf(text: string, { kind }: GuardOptions): Topic {
  if (HARM.test(text)) return "harmful";
  if (INJECTION.test(text)) return "injection";
  return kind === "feedback" || TRAVEL.test(text) ? "travel" : "unrelated";
}

export function guardByRules(text: string, options: GuardOptions): Guardrail {
  return verdictOn(topicOf(text, options), options);
}
