// Turns what the model sent into a round that is safe to store and to send back to it.
import { TOOLS } from "@tripmate/contracts";
import type { ToolCall } from "@tripmate/models";
import { viewArtifact, type Call, type Round } from "@tripmate/threads";
import { z } from "zod";

const MOST_CALLS = 10;
const MOST_SOURCES = 10;
const Arguments = z.record(z.string(), z.unknown());

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const argumentsOf = (text: string) => Arguments.safeParse(jsonIn(text.trim() || "{}")).data;

/** Ids are our own, since some servers repeat theirs. Nine letters and digits suit every server. */
export function acceptCalls(calls: ToolCall[], earlier: Round[]): Call[] {
  const made = earlier.reduce((count, round) => count + round.calls.length, 0);
  return calls.slice(0, MOST_CALLS).map((call, at) => {
    const args = argumentsOf(call.arguments);
    const text = "The arguments were not a whole JSON object. Call the tool again.";
    return {
      id: `call${String(made + at + 1).padStart(5, "0")}`,
      name: call.name.replaceAll(/[^\w-]/g, "_").slice(0, 64) || "unnamed",
      arguments: JSON.stringify(args ?? {}),
      result: args ? null : { text, failed: true, artifacts: [] },
    };
  });
}

function sourcesIn(calls: Call[]): { title: string; url: string }[] {
  const hits = calls
    .filter(({ name }) => name === "tavily_search")
    .flatMap(
      ({ result }) =>
        TOOLS.tavily_search.output.safeParse(jsonIn(result?.text ?? "")).data?.results ?? [],
    );
  return [...new Map(hits.map((hit) => [hit.url, hit])).values()];
}

function linkTo({ title, url }: { title: string; url: string }): string {
  const label = title.replaceAll(/\s+/g, " ").replaceAll(/[\\[\]<>*_`]/g, "\\$&");
  return `- [${label}](${new URL(url).href.replaceAll("(", "%28").replaceAll(")", "%29")})`;
}

/** Adds the turn's pictures and sources, where the model left them out. */
export function finishAnswer(text: string, turnRounds: Round[], baseUrl: string): string {
  const calls = turnRounds.flatMap((round) => round.calls);
  const pictures = calls
    .flatMap(({ result }) => result?.artifacts ?? [])
    .map((artifact) => viewArtifact(artifact, baseUrl).url)
    .filter((url) => !text.includes(`](${url})`))
    .map((url) => `![Picture](${url})`);
  const sources = sourcesIn(calls);
  const uncited = sources.length > 0 && !sources.some(({ url }) => text.includes(url));
  const list = uncited
    ? `Sources:\n\n${sources.slice(0, MOST_SOURCES).map(linkTo).join("\n")}`
    : "";
  return [text, ...pictures, list].filter(Boolean).join("\n\n");
}
