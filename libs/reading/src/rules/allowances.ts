// The things that a stay's house rules may forbid, under the names by which suppliers list them.
import { anyOf, pattern } from "@tripmate/travel/parse/text";

export const WORDS_FOR = {
  pets: anyOf(
    "pets?, dogs?, cats?, pupp(?:y|ies), pups?, kittens?, labradors?, retrievers?, spaniels?, terriers?, beagles?, collies?, poodles?",
  ),
  smoking: anyOf("smok(?:e|ing|ers?)"),
  parties: anyOf("part(?:y|ies|ying), events, gatherings?"),
  visitors: anyOf("visitors?, guests"),
  children: anyOf("child(?:ren)?, kids?, bab(?:y|ies), infants?, toddlers?"),
};

/** "Dogs" are pets, and "children under 10" are children. Anything else keeps its own name. */
export function allowanceNamed(text: string): string {
  const known = Object.entries(WORDS_FOR).find(([, words]) => pattern`\b${words}\b`.test(text));
  return known?.[0] ?? text.trim().toLowerCase();
}
