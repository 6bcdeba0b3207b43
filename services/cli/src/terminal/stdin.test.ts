import fc from "fast-check";
import { expect, it } from "vitest";
import { decodeLines } from "./stdin.ts";

async function decoded(chunks) {
  let text = "";
  for await (const lines of decodeLines(chunks)) text += lines;
  return text;
}

it("reads UTF-8 wherever a pipe cuts it", async () => {
  const text = "Málaga\n東京 🧳\r\nlast";
  const bytes = Buffer.from(text);
  const isWhole = async (at) =>
    (await decoded([bytes.subarray(0, at), bytes.subarray(at)])) === text;
  await fc.assert(fc.asyncProperty(fc.nat(bytes.length), isWhole), { seed: 2, numRuns: 50 });
});

it("reads UTF-16 and Windows-1252", async () => {
  expect(await decoded([Buffer.from("\ufeffMálaga\r\ny", "utf16le")])).toBe("Málaga\r\ny");
  expect(await decoded([Buffer.from("Málaga\r\n", "latin1")])).toBe("Málaga\r\n");
});
