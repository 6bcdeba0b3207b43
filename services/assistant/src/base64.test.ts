import { createHash } from "node:crypto";
import { expect, it } from "vitest";
import { argumentsWithoutBase64, withoutBase64 } from "./base64.ts";

const digests = Array.from({ length: 20 }, (_, n) => createHash("sha256").update(`${n}`).digest());
const encoded = Buffer.concat(digests).toString("base64");
const lines = encoded.match(/.{1,76}/g);

it.each([
  ["on one line", encoded],
  ["wrapped", lines.join("\r\n")],
  ["wrapped inside a repr", lines.join("\\n")],
])("leaves out base64 that is %s", (_, text) => {
  expect(withoutBase64(`b'${text}' follows`)).toBe("b'[base64 left out]' follows");
});

it.each([
  ["a long number", "31415".repeat(200)],
  ["a sequence", "ACGTacgt".repeat(200)],
  ["a list of hashes", digests.map((digest) => digest.toString("hex")).join("\n")],
])("keeps %s", (_, text) => {
  expect(withoutBase64(text)).toBe(text);
});

it("leaves arguments valid when base64 follows an escape", () => {
  const json = argumentsWithoutBase64(JSON.stringify({ code: `data:\n${encoded}` }));
  expect(JSON.parse(json)).toEqual({ code: "data:\n[base64 left out]" });
});

it.each([
  ["unbroken", "abC3".repeat(2_500_000)],
  ["wrapped", `${"abC3".repeat(15)}\n`.repeat(165_000)],
])("the largest result that a tool may give is handled, %s", (_, encoded) => {
  expect(withoutBase64(`See ${encoded} above`)).toBe("See [base64 left out] above");
});
