import { aviationReply } from "@tripmate/testing/aviationstack";
import { textResult } from "@tripmate/testing/mcp-stand-in";
import { tavilyReply } from "@tripmate/testing/tavily";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decode } from "./decode.ts";
import { ToolFailure } from "./tool-failure.ts";

const hits = [
  { title: "Casa Azul", url: "https://a.example/", content: "Rooms from 80 EUR\nTitle: to be had" },
  { title: "Casa Verde", url: "https://b.example/", content: "By the river" },
];
const failing = (kind) => expect.objectContaining({ kind });

describe("Tavily's replies", () => {
  test.each([
    ["JSON text", tavilyReply.remote("echoed query", hits), hits],
    ["structured content", { content: [], structuredContent: { results: hits } }, hits],
    ["the package's text", tavilyReply.package(hits), hits],
    ["JSON with no hits", tavilyReply.remote("q", []), []],
    ["text with no hits", tavilyReply.package([]), []],
  ])("are read from %s", (_, reply, results) => {
    expect(decode("tavily_search", reply)).toEqual({ results });
  });

  test.each([
    ["bad_key", tavilyReply.remoteFailure(401, { error: "no" })],
    ["rate_limited", tavilyReply.remoteFailure(429, "slow down")],
    ["quota_spent", tavilyReply.remoteFailure(432, { error: "spent" })],
    ["quota_spent", tavilyReply.remoteFailure(433, "spent")],
    ["error", tavilyReply.remoteFailure(undefined, "something broke")],
    ["bad_key", tavilyReply.packageFailure("Invalid API key")],
    ["error", tavilyReply.packageFailure("socket hang up")],
    ["rate_limited", tavilyReply.keylessCap()],
  ])("are recognised as the failure %s (%#)", (kind, reply) => {
    expect(() => decode("tavily_search", reply)).toThrow(failing(kind));
  });

  test("lose hits whose link is not a web page, and the tail of huge ones", () => {
    const reply = tavilyReply.remote("q", [
      { title: "Script", url: "javascript:alert(1)", content: "" },
      { title: "Long", url: "https://c.example/", content: "x".repeat(100_000) },
    ]);
    expect(decode("tavily_search", reply).results).toEqual([
      { title: "Long", url: "https://c.example/", content: "x".repeat(1500) },
    ]);
  });

  test("give the same hits in either format", () => {
    const hit = fc.record({ title: fc.string(), url: fc.webUrl(), content: fc.lorem() });
    const property = fc.property(fc.array(hit, { maxLength: 5 }), (found) => {
      const fromText = decode("tavily_search", tavilyReply.package(found));
      expect(fromText).toEqual(decode("tavily_search", tavilyReply.remote("q", found)));
      expect(fromText.results).toHaveLength(found.length);
    });
    fc.assert(property, { seed: 3 });
  });
});

describe("AviationStack's replies", () => {
  const row = { airport_name: "Porto", iata_code: "OPO", country_iso2: null };

  test.each([
    ["an envelope", aviationReply.envelope([{ ...row, gmt: "0" }]), [row]],
    ["a bare array", aviationReply.bareArray([row]), [row]],
    ["an empty array", aviationReply.bareArray([]), []],
    ["prose", textResult("No flights found for airline X"), []],
  ])("are read from %s", (_, reply, rows) => {
    expect(decode("list_airports", reply)).toEqual({ rows });
  });

  test.each([
    ["not_in_plan", "api_error (function_access_restricted): upgrade"],
    ["bad_key", "api_error (invalid_access_key): no"],
    ["quota_spent", "api_error (usage_limit_reached): no"],
    ["rate_limited", "api_error (rate_limit_reached): no"],
    ["error", "request_error: connection reset"],
  ])("are recognised as the failure %s", (kind, error) => {
    expect(() => decode("list_airlines", aviationReply.failure(error))).toThrow(failing(kind));
  });
});

test("any other reply is a result or a named failure, never a crash", () => {
  const tool = fc.constantFrom("tavily_search", "list_airports", "get_stays");
  const property = fc.property(tool, fc.oneof(fc.string(), fc.json()), (name, text) => {
    try {
      decode(name, textResult(text));
      return true;
    } catch (error) {
      return error instanceof ToolFailure;
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
