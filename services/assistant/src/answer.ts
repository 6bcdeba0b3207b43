// Turns what the model sent into a round that is safe to store and to send back to it.
import type { ToolCall } from "@tripmate/models";
import { jsonIn } from "@tripmate/platform";
import { viewArtifact, type Call, type Round } from "@tripmate/threads";
import { z } from "zod";
import { hitsOf, type Hit } from "./search-results.ts";

const MOST_CALLS = 10;
const MOST_SOURCES = 10;
const Arguments = z.record(z.string(), z.unknown());

/** Undefined unless the text is a JSON object. Some models send nothing for an empty one. */
export function argumentsOf(text: string): Record<string, unknown> | undefined {
  return Arguments.safeParse(jsonIn(text.trim() || "{}")).data;
}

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

function linkTo({ title, url }: Hit): string {
  const label = title.replaceAll(/\s+/g, " ").replaceAll(/[\\[\]<>*_`]/g, "\\$&");
  const target = new URL(url).href.replaceAll("(", "%28").replaceAll(")", "%29");
  return `- [${label}](${target})`;
}

/** Empty if the turn found nothing, or the text cites some of it. */
function missingSources(text: string, calls: Call[]): string {
  const byUrl = new Map(calls.flatMap(hitsOf).map((hit) => [hit.url, hit]));
  const sources = [...byUrl.values()];
  if (sources.length === 0 || sources.some(({ url }) => text.includes(url))) return "";
  const links = sources.slice(0, MOST_SOURCES).map(linkTo);
  return `Sources:\n\n${links.join("\n")}`;
}

/** Adds the turn's pictures and sources, where the model left them out. */
export function finishAnswer(text: string, turnRounds: Round[], baseUrl: string): string {
  const calls = turnRounds.flatMap((round) => round.calls);
  const pictures = calls
    .flatMap(({ result }) => result?.artifacts ?? [])
    .map((artifact) => viewArtifact(artifact, baseUrl).url)
    .filter((url) => !text.includes(`](${url})`))
    .map((url) => `![Picture](${url})`);
  return [text, ...pictures, missingSources(text, calls)].filter(Boolean).join("\n\n");
}
