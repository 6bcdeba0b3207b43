// Asks one supplier one question.
import {
  SEARCH_ARGUMENTS,
  SEARCH_SECONDS,
  type Offer,
  type SearchName,
  type Source,
} from "@tripmate/contracts";
import { abortable, hashJson, type Logger } from "@tripmate/platform";
import { z } from "zod";
import { FALLBACK_SECONDS, settingsOf } from "../contract-tool.ts";
import type { Answer, FleetCache, Fresh } from "../fleet-cache.ts";
import { supplierName, unsearched } from "../gaps.ts";
import { InFlight } from "../in-flight.ts";
import { record } from "../record.ts";
import type { Server } from "../servers.ts";
import { ToolFailure } from "../tool-failure.ts";
import { isSwitchedOff } from "../tool-switches.ts";
import { ADAPTER_SOURCES, adapterUrls } from "./adapters.ts";
import { Listing } from "./listing.ts";
import type { Question } from "./question.ts";
import { MOST_OPTIONS, readReply } from "./reply.ts";

/** Overpass takes two questions at a time, so the others wait their turn. */
const OVERPASS_TIMEOUT_FACTOR = 3;

/** Why an adapter has no options, in our own words. Nobody else's is read. */
const AdapterProblem = z.object({ problem: z.string() });

export interface Offers {
  offers: Offer[];
  gaps: string[];
}

export interface SupplierParts {
  timeoutMs: number;
  fleet: FleetCache;
  log: Logger;
}

/** A server that may have some of the searches. */
export class Supplier {
  readonly #name: string;
  readonly #server: Server;
  readonly #parts: SupplierParts;
  readonly #listing: Listing;
  readonly #inFlight = new InFlight<Answer>();
  /** Known without a list for our own server as a child, which need not be started to tell. */
  readonly #adapterUrls: ReturnType<typeof adapterUrls> | undefined;
  readonly isOurs: boolean;

  constructor(name: string, server: Server, parts: SupplierParts) {
    const { origin, address } = server.spec;
    this.#name = name;
    this.#server = server;
    this.#parts = parts;
    this.#listing = new Listing(server, parts.timeoutMs);
    this.isOurs = origin === "own";
    if (this.isOurs && address.transport === "stdio") this.#adapterUrls = adapterUrls(address.env);
  }

  /** False if the settings alone rule it out. */
  mayHave(search: SearchName): boolean {
    if (this.#adapterUrls && !this.#adapterUrls[search]) return false;
    return !isSwitchedOff(this.#name, search, this.#server.spec.switches);
  }

  warm(): void {
    void this.#listing.searches();
  }

  /** A failure if its tools cannot be listed. */
  async has(search: SearchName, signal: AbortSignal): Promise<boolean | ToolFailure> {
    if (this.#adapterUrls) return this.mayHave(search);
    const listed = await abortable(this.#listing.searches(), signal);
    return listed instanceof ToolFailure ? listed : listed.includes(search);
  }

  /** Whatever goes wrong is a gap. Throws only the signal's reason. */
  async offers(question: Question, signal: AbortSignal): Promise<Offers> {
    const { search, things, subject } = question;
    const factor = this.isOurs && search === "search_places" ? OVERPASS_TIMEOUT_FACTOR : 1;
    const deadline = Date.now() + this.#parts.timeoutMs * factor;
    const has = await this.has(search, signal);
    if (has === false) return { offers: [], gaps: [] };
    if (has !== true) return { offers: [], gaps: [this.#failed(search, things, has.reason)] };
    try {
      return await record(this.#name, search, async () => {
        const { json, cached } = await this.#share(question, deadline - Date.now(), signal);
        return { outcome: cached ? "cached" : "ok", value: JSON.parse(json) as Offers };
      });
    } catch (error) {
      if (!(error instanceof ToolFailure)) throw error;
      // Its message may quote the supplier, so only its reason is logged.
      return { offers: [], gaps: [this.#failed(search, subject, error.reason)] };
    }
  }

  /** Logs the problem, and gives the gap. */
  #failed(tool: SearchName, subject: string, problem: string): string {
    this.#parts.log.warn({ server: this.#name, tool, problem }, "supplier failed");
    return unsearched(this.#sourceOf(tool).name, subject);
  }

  #sourceOf(search: SearchName): Source {
    if (this.isOurs) return ADAPTER_SOURCES[search];
    return { kind: "live", name: supplierName(this.#name), url: null };
  }

  /** An operator's inventory may change from one second to the next, so it is never stored. */
  #share(question: Question, timeoutMs: number, signal: AbortSignal): Promise<Answer> {
    const { search } = question;
    const args = this.isOurs ? question.args : SEARCH_ARGUMENTS[search].parse(question.args);
    const tool = hashJson([search, settingsOf(this.#server.spec)]);
    const call = hashJson([tool, args]);
    return this.#inFlight.share(call, signal, async (shared) => {
      const ask = () => this.#ask({ ...question, args }, timeoutMs, shared);
      if (this.isOurs) return this.#parts.fleet.answer({ tool, call, mayPause: true }, shared, ask);
      return { json: (await ask()).json, cached: false };
    });
  }

  async #ask(question: Question, timeoutMs: number, signal: AbortSignal): Promise<Fresh> {
    const { search, args, subject } = question;
    const reply = await this.#server.send(search, args, { signal, timeoutMs, repeatable: true });
    const { options, unusable, unread } = readReply(search, reply);
    const source = this.#sourceOf(search);
    const seen_at = new Date().toISOString();
    const problem = this.isOurs && AdapterProblem.safeParse(reply.structuredContent).data?.problem;

    const gaps: string[] = [];
    if (problem) gaps.push(this.#failed(search, subject, problem));
    else if (options.length + unusable === 0) gaps.push(`${source.name} has no ${subject}.`);
    if (unusable > 0) {
      gaps.push(`Left out as incomplete: ${unusable} of ${source.name}'s ${subject}.`);
    }
    if (unread > 0) {
      const most = MOST_OPTIONS.toLocaleString("en");
      gaps.push(`Only the first ${most} of ${source.name}'s ${subject} were read.`);
    }
    const offers = options.map((option) => ({ ...option, source, seen_at }));
    return {
      json: JSON.stringify({ offers, gaps } satisfies Offers),
      keepSeconds: offers.length > 0 ? SEARCH_SECONDS[search] : FALLBACK_SECONDS,
    };
  }
}
