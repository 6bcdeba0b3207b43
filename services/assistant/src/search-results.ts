import { TOOLS, type ToolOutput } from "@tripmate/contracts";
import { jsonIn } from "@tripmate/platform";
import type { Call } from "@tripmate/threads";
import { clip } from "./clip.ts";

export type Hit = ToolOutput<"tavily_search">["results"][number];

/** Room for a title, a link and a few sentences. */
const SHORTEST_HIT = 400;

/** None unless the call is a web search that worked. */
export function hitsOf({ name, result }: Call): Hit[] {
  if (name !== "tavily_search" || !result) return [];
  return TOOLS.tavily_search.output.safeParse(jsonIn(result.text)).data?.results ?? [];
}

/** Shares about `length` units among the best hits, so that the first does not take them all. */
export function describeHits(hits: Hit[], length: number): string {
  const texts = hits.map(({ title, url, content }) => `${title}\n${url}\n${content}`);
  const whole = texts.join("\n\n");
  if (whole.length <= length) return whole;
  const kept = texts.slice(0, Math.max(1, Math.floor(length / SHORTEST_HIT)));
  return kept.map((text) => clip(text, Math.floor(length / kept.length))).join("\n\n");
}
