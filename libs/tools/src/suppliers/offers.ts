// Asks every supplier that has a search, at once, and joins the answers.
import { TOOLS, type OfferToolName, type ToolOutput } from "@tripmate/contracts";
import { gapOf, supplierName, unsearched } from "../gaps.ts";
import { isSourceName } from "../server-config.ts";
import type { Servers } from "../servers.ts";
import { ToolFailure } from "../tool-failure.ts";
import type { ToolResult } from "../tools.ts";
import { addDollars, type RateOf } from "./dollars.ts";
import { questionOf, SEARCH_BEHIND, type Question } from "./question.ts";
import { Supplier, type Offers, type SupplierParts } from "./supplier.ts";

export function openSuppliers(servers: Servers, parts: SupplierParts) {
  const others = [...servers].filter(([name]) => !isSourceName(name));
  const suppliers = others.flatMap(([name, server]) =>
    "off" in server ? [] : new Supplier(name, server, parts),
  );
  const misconfigured = others.flatMap(([name, server]) =>
    "off" in server && server.problem ? supplierName(name) : [],
  );

  async function gather(question: Question, signal: AbortSignal): Promise<Offers> {
    const { search, things, undatedGap, isForAdapter } = question;
    const asked = suppliers.filter((one) => one.mayHave(search) && (isForAdapter || !one.isOurs));
    if (undatedGap) {
      const having = await Promise.all(asked.map((one) => one.has(search, signal)));
      return { offers: [], gaps: having.includes(true) ? [undatedGap] : [] };
    }
    const answers = await Promise.all(asked.map((one) => one.offers(question, signal)));
    const unasked = misconfigured.map((name) => unsearched(name, things));
    return {
      offers: answers.flatMap(({ offers }) => offers),
      gaps: [...answers.flatMap(({ gaps }) => gaps), ...unasked],
    };
  }

  return {
    warm(tool: OfferToolName): void {
      for (const one of suppliers) if (one.mayHave(SEARCH_BEHIND[tool])) one.warm();
    },

    async call(
      tool: OfferToolName,
      input: unknown,
      { signal, rateOf }: { signal: AbortSignal; rateOf: RateOf },
    ): Promise<ToolResult<ToolOutput<OfferToolName>>> {
      signal.throwIfAborted();
      const question = questionOf(tool, input);
      if (!question) {
        const { reason } = new ToolFailure("invalid_input");
        return { ok: false, gap: gapOf(tool), cause: `No supplier was asked: ${reason}.` };
      }
      const priced = await addDollars(await gather(question, signal), rateOf);
      return { ok: true, value: TOOLS[tool].output.parse(priced) };
    },
  };
}
