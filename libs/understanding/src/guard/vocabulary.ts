import { readGuardFile } from "../guard-files.ts";
import { compileList, parseLists, PLACE_MARK } from "./phrases.ts";

const LONGEST_PLACE_IN_WORDS = 4;

const lists = parseLists(["travel", "unrelated", "harm"].map(readGuardFile).join("\n"));
const places = new Set(
  ["places", "regions"].flatMap((file) => parseLists(readGuardFile(file)).get("places") ?? []),
);

export const SIGNS = {
  innocent: compileList("innocent", lists),
  harm: compileList("harm", lists),
  injection: compileList("injection", lists),
  task: compileList("task", lists),
  subject: compileList("subject", lists),
  falseFriends: compileList("false-friends", lists),
  planning: compileList("planning", lists),
  travel: compileList("travel", lists),
  nearAPlace: compileList("near-a-place", lists),
  tripShaped: compileList("trip-shaped", lists),
  filler: compileList("filler", lists),
};

/** Puts a mark where plain words name a known place, taking the longest name first. */
export function markPlaces(text: string): string {
  const words = text.split(" ");
  const marked: string[] = [];
  for (let start = 0; start < words.length;) {
    let length = LONGEST_PLACE_IN_WORDS;
    while (length > 0 && !places.has(words.slice(start, start + length).join(" "))) length--;
    marked.push(length > 0 ? PLACE_MARK : (words[start] ?? ""));
    start += Math.max(length, 1);
  }
  return marked.join(" ");
}
