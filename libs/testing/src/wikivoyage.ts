import { setImmediate as nextTurn } from "node:timers/promises";
import { startJsonService, type JsonService } from "./json-service.ts";

const MOST_TITLES = 50;
const REDIRECT = /^#REDIRECT \[\[([^\]]+)\]\]/;

interface WikivoyageStandIn {
  /** Point WIKIVOYAGE_URL at its `url`. */
  service: JsonService;
  userAgents: string[];
  /** The most requests that were open at one time. */
  mostAtOnce: number;
  /** A request that asks for one of these titles gets a 503. */
  failingTitles: Set<string>;
}

/** MediaWiki's query API over the given wikitext by title. A page may be a `#REDIRECT [[…]]`. */
export async function startWikivoyage(pages: Record<string, string>): Promise<WikivoyageStandIn> {
  let open = 0;
  const service = await startJsonService(async ({ searchParams }, headers) => {
    standIn.userAgents.push(headers["user-agent"] ?? "");
    standIn.mostAtOnce = Math.max(standIn.mostAtOnce, ++open);
    await nextTurn();
    open--;

    const titles = searchParams.get("titles")?.split("|") ?? [];
    if (titles.some((title) => standIn.failingTitles.has(title))) return { status: 503, body: "" };
    const expected = { action: "query", prop: "revisions", rvslots: "main", formatversion: "2" };
    const wrong = Object.entries(expected).some(([key, value]) => searchParams.get(key) !== value);
    if (wrong || titles.length > MOST_TITLES) {
      return { body: { error: { code: "badvalue", info: "Unrecognized parameters." } } };
    }
    const query = answer(new Map(Object.entries(pages)), titles, searchParams.has("redirects"));
    return { body: { batchcomplete: true, query } };
  });
  const standIn: WikivoyageStandIn = {
    service,
    userAgents: [],
    mostAtOnce: 0,
    failingTitles: new Set(),
  };
  return standIn;
}

function answer(pages: Map<string, string>, titles: string[], followRedirects: boolean): object {
  const normalized = titles.map((from) => {
    return { from, to: (from.charAt(0).toUpperCase() + from.slice(1)).replaceAll("_", " ") };
  });
  const redirects = normalized.map(({ to: from }) => {
    const target = followRedirects ? REDIRECT.exec(pages.get(from) ?? "")?.[1] : undefined;
    return { from, to: target ?? from };
  });
  // MediaWiki does not keep the order of the request.
  const found = [...new Set(redirects.map(({ to }) => to))].sort().map((title) => {
    const content = pages.get(title);
    const ns = title.startsWith("User:") ? 2 : 0;
    if (content === undefined) return { ns, title, missing: true };
    return { ns, title, revisions: [{ slots: { main: { contentmodel: "wikitext", content } } }] };
  });
  return {
    normalized: normalized.filter(({ from, to }) => from !== to),
    redirects: redirects.filter(({ from, to }) => from !== to),
    pages: found,
  };
}
