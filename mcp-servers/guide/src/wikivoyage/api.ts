import { createSource } from "@tripmate/mcp-host";
import { createLogger } from "@tripmate/platform/log";
import { readSettings, setting, type Env } from "@tripmate/platform/settings";
import { z } from "zod";

const ARTICLE_NAMESPACE = 0;
const LONGEST_PAGE = 500_000;
/** A big city's districts come to a few megabytes. */
const TIMEOUT_MS = 5000;
const ANONYMOUS_LIMIT = "it allows only 10 a minute to a caller who gives no contact address";

const Settings = z.object({
  WIKIVOYAGE_URL: setting.httpUrl.optional(),
  WIKIVOYAGE_CONTACT: z
    .string()
    .regex(/^[ -~]{1,200}$/, "must be an email address or a URL, in at most 200 ASCII characters")
    .optional(),
});

const Renames = z.array(z.object({ from: z.string(), to: z.string() })).default([]);
const Revision = z.object({ slots: z.object({ main: z.object({ content: z.string() }) }) });
const Query = z.object({
  normalized: Renames,
  redirects: Renames,
  pages: z
    .array(
      z.object({
        title: z.string(),
        ns: z.int().optional(),
        revisions: z.array(Revision).optional(),
      }),
    )
    .default([]),
});
/** MediaWiki reports its own errors with status 200. */
const Reply = z.union([z.object({ query: Query }), z.object({ error: z.object({}) })]);

export interface Page {
  title: string;
  wikitext: string;
}

export const WIKIVOYAGE_GAP = "Sights and stays were not checked against Wikivoyage.";

/** Its message says why, for an operator. */
export class Unanswered extends Error {
  override readonly name = "Unanswered";
}

/** Its message is fit for a plan, since whoever asked can mend it. */
export class Ambiguous extends Unanswered {}

/** The articles that exist, in the order asked and through redirects. At most 50 titles. */
export type FetchPages = (titles: string[], signal: AbortSignal) => Promise<Page[]>;

export function createApi(env: Env): FetchPages {
  const { WIKIVOYAGE_URL: url, WIKIVOYAGE_CONTACT: contact } = readSettings(Settings, env);
  const log = createLogger(env);
  const source = createSource({
    name: "Wikivoyage",
    env,
    url,
    defaultUrl: "https://en.wikivoyage.org/w/api.php",
    // Wikimedia counts requests by contact, so it is the operator's and has no default.
    headers: { "user-agent": contact ? `TripMate/1.0 (${contact})` : "TripMate/1.0" },
    timeoutMs: TIMEOUT_MS,
    serial: true,
    ...(!contact && { limitReason: ANONYMOUS_LIMIT }),
  });

  return async (asked, signal) => {
    const titles = [...new Set(asked.filter(isTitle))];
    if (titles.length === 0) return [];
    const query = {
      action: "query",
      prop: "revisions",
      rvprop: "content",
      rvslots: "main",
      redirects: 1,
      format: "json",
      formatversion: 2,
      titles: titles.join("|"),
    };
    const reply = await source.get({ query, schema: Reply, signal }).catch((cause: unknown) => {
      throw new Unanswered("Wikivoyage did not answer in time.", { cause });
    });
    if (!reply.ok) throw new Unanswered(reply.cause);
    if ("error" in reply.data) {
      log.warn({ source: "Wikivoyage", problem: "reported an error" }, "source failed");
      throw new Unanswered("Wikivoyage reported an error.");
    }
    return pagesInOrder(titles, reply.data.query);
  };
}

/** MediaWiki allows none of these in a title, and a bar would ask for a second page. */
const isTitle = (title: string): boolean => /^[^#<>[\]|{}\p{Cc}]{1,200}$/u.test(title);

function pagesInOrder(titles: string[], query: z.output<typeof Query>): Page[] {
  const follow = (renames: z.output<typeof Renames>, title: string): string =>
    renames.find(({ from }) => from === title)?.to ?? title;
  const targets = titles.map((title) => follow(query.redirects, follow(query.normalized, title)));
  return [...new Set(targets)].flatMap((title) => {
    const page = query.pages.find((candidate) => candidate.title === title);
    const content = page?.revisions?.[0]?.slots.main.content;
    if (content === undefined || page?.ns !== ARTICLE_NAMESPACE) return [];
    return [{ title, wikitext: content.slice(0, LONGEST_PAGE) }];
  });
}
