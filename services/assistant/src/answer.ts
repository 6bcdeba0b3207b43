import { artifactsIn, callsIn, viewArtifact, type Call, type Round } from "@tripmate/threads";
import { hitsOf, type Hit } from "./search-results.ts";

const MOST_SOURCES = 10;
const MARKDOWN_MARKS = /[\\[\]<>*_`]/g;

function linkTo({ title, url }: Hit): string {
  const label = title.replaceAll(/\s+/g, " ").replaceAll(MARKDOWN_MARKS, "\\$&");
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
  const pictures = artifactsIn(turnRounds)
    .map((artifact) => viewArtifact(artifact, baseUrl).url)
    .filter((url) => !text.includes(url))
    .map((url) => `![Picture](${url})`);
  const sources = missingSources(text, callsIn(turnRounds));
  return [text, ...pictures, sources].filter(Boolean).join("\n\n");
}
