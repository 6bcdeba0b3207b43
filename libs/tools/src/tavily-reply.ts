import type { ToolOutput } from "@tripmate/contracts";
import { jsonIn } from "@tripmate/platform";
import { z } from "zod";
import { textOf, type RawResult } from "./replies.ts";
import { kindOfHttpStatus, ToolFailure, type FailureKind } from "./tool-failure.ts";

const MOST_HITS = 20;
const LONGEST_TITLE = 200;
const LONGEST_CONTENT = 1500;

const Hit = z.object({
  title: z.string(),
  url: z.url({ protocol: /^https?$/ }).max(2000),
  content: z.string().nullish(),
});
const RemoteResults = z.object({ results: z.array(z.unknown()) });
const RemoteFailure = z.object({ error: z.string(), status: z.coerce.number().optional() });

const PACKAGE_HEADING = /^Detailed Results:$/m;
const PACKAGE_HIT_START = /^Title: (?=.*\n(?:ID: .*\n)?URL: )/m;
const PACKAGE_HIT = /^(?<title>.*)\n(?:ID: .*\n)?URL: (?<url>.*)\nContent: ?(?<content>[^]*)/;

function kindOfProse(text: string): FailureKind {
  if (/invalid api key|unauthori[sz]ed/i.test(text)) return "bad_key";
  if (/usage limit|quota|credits/i.test(text)) return "quota_spent";
  if (/retry after|rate limit|too many|keyless/i.test(text)) return "rate_limited";
  return "error";
}

/** The remote server sends JSON, and the npm package text. Both report failures as results. */
function hitsIn(result: RawResult): unknown[] {
  const text = textOf(result).replaceAll("\r\n", "\n");
  for (const json of [result.structuredContent, jsonIn(text)]) {
    const failure = RemoteFailure.safeParse(json).data;
    if (failure) {
      const detail = JSON.stringify(json);
      const kind = failure.status ? kindOfHttpStatus(failure.status) : kindOfProse(detail);
      throw new ToolFailure(kind, detail);
    }
    const found = RemoteResults.safeParse(json).data;
    if (found && !result.isError) return found.results;
  }
  // A keyless cap is plain prose that urges the reader to sign up or pay.
  if (result.isError || !PACKAGE_HEADING.test(text)) throw new ToolFailure(kindOfProse(text), text);
  const [, ...blocks] = text.split(PACKAGE_HIT_START);
  return blocks.map((block) => ({ ...PACKAGE_HIT.exec(block)?.groups }));
}

/** Keeps the hits alone: the echoed query must not reach the cache. */
export function decodeTavily(result: RawResult): ToolOutput<"tavily_search"> {
  const hits = hitsIn(result).flatMap((hit) => Hit.safeParse(hit).data ?? []);
  return {
    results: hits.slice(0, MOST_HITS).map(({ title, url, content }) => ({
      title: title.trim().slice(0, LONGEST_TITLE),
      url,
      content: (content ?? "").trim().slice(0, LONGEST_CONTENT),
    })),
  };
}
