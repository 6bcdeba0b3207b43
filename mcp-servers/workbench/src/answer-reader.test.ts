import fc from "fast-check";
import { expect, test } from "vitest";
import { AnswerReader } from "./answer-reader.ts";

const MARKER = "0f8fad5b-d9cb-469f-a165-70867728950e";
const SEEDED = { seed: 5, numRuns: 200 };

function readInChunks(text, size) {
  const reader = new AnswerReader(MARKER);
  let reply;
  for (let at = 0; at < text.length && !reply; at += size) {
    reply = reader.read(text.slice(at, at + size));
  }
  return { reply, printed: reader.finish() };
}

test("an answer reads the same however it is split", () => {
  const printing = fc.array(
    fc.oneof(fc.string({ unit: "binary" }), fc.constant(MARKER.slice(0, -1) + "\n")),
  );
  fc.assert(
    fc.property(
      printing,
      fc.option(fc.string()),
      fc.integer({ min: 1, max: 80 }),
      (parts, error, size) => {
        const [printed, reply] = [parts.join(""), { error, pictures: [] }];
        const text = `${printed}${MARKER}${JSON.stringify(reply)}\n`;
        expect(readInChunks(text, size)).toEqual({ printed, reply });
      },
    ),
    SEEDED,
  );
});

test("what was printed before the interpreter died is kept", () => {
  expect(readInChunks("last words", 3)).toEqual({ printed: "last words", reply: undefined });
});

test("a cut never leaves half a character", () => {
  expect(() => encodeURI(readInChunks(`a${"😀".repeat(5000)}b`, 999).printed)).not.toThrow();
});

test.each([
  ["not JSON", "{\n"],
  ["of another shape", '{"error": 1}\n'],
  ["endless", "x".repeat(7_000_000)],
])("a reply that is %s is unreadable", (_kind, reply) => {
  expect(readInChunks(MARKER + reply, 65_536).reply).toBe("unreadable");
});

test("only PNGs pass as pictures", () => {
  const reply = JSON.stringify({ error: null, pictures: [btoa("<svg/>"), "iVBORw0KGgo="] });
  expect(readInChunks(`${MARKER}${reply}\n`, 50).reply.pictures).toEqual(["iVBORw0KGgo="]);
});
