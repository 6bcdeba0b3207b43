// Which searches a server has, by its list of tools.
import { SEARCH_ARGUMENTS, SearchName } from "@tripmate/contracts";
import type { Server } from "../servers.ts";
import { ToolFailure } from "../tool-failure.ts";
import type { ToolDescription } from "../tool-list.ts";

/** For this long, neither a list nor a slow failure to give one is asked for again. */
const KEPT_MS = 60_000;
/** A quicker failure costs nothing to try again. */
const SLOW_FAILURE_MS = 1000;

/** A map server's `search_places` needs a `query`, and knows no `place` or `kind`. */
function isNamesake(search: SearchName, { inputSchema }: ToolDescription): boolean {
  const ours = Object.keys(SEARCH_ARGUMENTS[search].shape);
  const { required = [], properties = {} } = inputSchema;
  const needsOthers = required.some((name) => !ours.includes(name));
  return needsOthers && !ours.every((name) => name in properties);
}

/** The searches among these tools, and the tools that only share a search's name. */
export function searchesIn(tools: ToolDescription[]) {
  const found = { searches: [] as SearchName[], namesakes: [] as SearchName[] };
  for (const tool of tools) {
    const search = SearchName.safeParse(tool.name.replaceAll("-", "_")).data;
    if (search) found[isNamesake(search, tool) ? "namesakes" : "searches"].push(search);
  }
  return found;
}

/** Only the first list is waited for. After that, the last one serves while it is renewed. */
export class Listing {
  readonly #server: Server;
  readonly #timeoutMs: number;
  #known: SearchName[] | undefined;
  #latest: Promise<SearchName[] | ToolFailure> | undefined;
  #renewAt = 0;

  constructor(server: Server, timeoutMs: number) {
    this.#server = server;
    this.#timeoutMs = timeoutMs;
  }

  /** Never rejects. */
  async searches(): Promise<SearchName[] | ToolFailure> {
    if (!this.#latest || Date.now() >= this.#renewAt) this.#latest = this.#list();
    return this.#known ?? this.#latest;
  }

  async #list(): Promise<SearchName[] | ToolFailure> {
    const startedAt = Date.now();
    this.#renewAt = Infinity;
    try {
      // Many callers share this, so none of them may abort it.
      const { signal } = new AbortController();
      const tools = await this.#server.listTools({ signal, timeoutMs: this.#timeoutMs });
      this.#known = searchesIn(tools).searches;
      this.#renewAt = Date.now() + KEPT_MS;
      return this.#known;
    } catch (error) {
      const failure = new ToolFailure(error instanceof ToolFailure ? error.kind : "error");
      const wasSlow = failure.kind === "timeout" || Date.now() - startedAt > SLOW_FAILURE_MS;
      this.#renewAt = wasSlow ? Date.now() + KEPT_MS : 0;
      return failure;
    }
  }
}
