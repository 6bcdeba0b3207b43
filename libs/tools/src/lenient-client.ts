// The SDK's client refuses a whole reply for one flaw in it. This one gets past the common flaws.
import { Client, type JSONRPCResponse, type RequestOptions } from "@modelcontextprotocol/client";
import { MEGABYTE } from "@tripmate/platform/byte-limit";
import { z } from "zod";
import { REPLY_MEGABYTES } from "./reply-limit.ts";

const MOST_PAGES = 64;
/** These hold the server's own data, in which null is a value. */
const VERBATIM = new Set(["structuredContent", "tools", "_meta"]);

type Fields = Record<string, unknown>;

const Page = z.object({ uncheckedTools: z.array(z.unknown()), nextCursor: z.string().optional() });

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Servers in Python, Go and Java often write null for a field that they mean to leave out. */
function withoutNulls(fields: Fields): Fields {
  const clean = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(clean);
    return isFields(value) ? withoutNulls(value) : value;
  };
  const given = Object.entries(fields).filter(([, value]) => value !== null);
  return Object.fromEntries(
    given.map(([name, value]) => [name, VERBATIM.has(name) ? value : clean(value)]),
  );
}

function acceptable(written: Fields): Fields {
  const result = withoutNulls(written);
  if (Array.isArray(result["tools"])) {
    // Out of the SDK's sight, so that each tool can be judged by itself.
    return { ...result, tools: [], uncheckedTools: result["tools"] };
  }
  const { structuredContent, content = [], ...rest } = result;
  if (structuredContent === undefined) return result;
  // Before revision 2026-07-28 it had to be an object.
  const wrapped = isFields(structuredContent) ? structuredContent : { result: structuredContent };
  return { ...rest, content, structuredContent: wrapped };
}

export class LenientClient extends Client {
  protected override _onresponse(response: JSONRPCResponse): void {
    super._onresponse(
      "result" in response ? { ...response, result: acceptable(response.result) } : response,
    );
  }

  /** Every page of the server's tools, as it wrote them. Use this in place of `listTools`. */
  async listUncheckedTools(options: RequestOptions = {}): Promise<unknown[]> {
    if (!this.getServerCapabilities()?.tools) return [];
    const tools: unknown[] = [];
    const cursors = new Set<string>();
    let params: { cursor?: string } = {};
    let bytes = 0;
    for (;;) {
      const page = await this.request({ method: "tools/list", params }, Page, options);
      bytes += Buffer.byteLength(JSON.stringify(page));
      if (bytes > REPLY_MEGABYTES * MEGABYTE) {
        throw new Error(`Its list of tools is over ${REPLY_MEGABYTES} MB`);
      }
      tools.push(...page.uncheckedTools);
      const cursor = page.nextCursor;
      if (!cursor || cursors.has(cursor)) return tools;
      if (cursors.add(cursor).size === MOST_PAGES) {
        throw new Error(`Its list of tools has over ${MOST_PAGES} pages`);
      }
      params = { cursor };
    }
  }
}
