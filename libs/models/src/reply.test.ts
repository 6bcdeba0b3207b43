import fc from "fast-check";
import { expect, it } from "vitest";
import { z } from "zod";
import { readReply } from "./reply.ts";

const Verdict = z.object({ allowed: z.boolean() });
const read = (text, schema = Verdict, finishReason = "stop") =>
  readReply({ text, finishReason, refused: false }, schema);

it.each([
  '{"allowed": false}',
  'Here is my verdict: {"allowed": false}. Anything else?',
  '```json\r\n{\r\n  "allowed": false\r\n}\r\n```',
  '<think>Maybe {"allowed": true}? No } {</think>\n{"allowed": false}',
  'Maybe {"allowed": true}</think>{"allowed": false}',
  'The {braces} in {"text": "hi"} do not matter: {"allowed": false}',
  '{"allowed": false} I repeat: {"allowed": false}',
])("reads %j", (text) => {
  expect(read(text)).toEqual({ ok: true, answer: { allowed: false } });
});

it.each([
  ["", "no JSON object"],
  ["Yes, allowed: true", "no JSON object"],
  ['{"allowed": "false"}', "allowed: .*boolean"],
  ['<think>so {"allowed": true}', "no JSON object"],
  ['{"quoted": {"allowed": true}, "allowed": fal', "no JSON object"],
  ['You wrote {"allowed": true}, but I say {"allowed": false}', "more than one answer"],
])("does not guess at %j", (text, problem) => {
  expect(read(text)).toEqual({ ok: false, problem: expect.stringMatching(problem) });
});

it("takes nothing from a reply that was cut, unless it is whole", () => {
  expect(read('You wrote {"allowed": true}, but', Verdict, "length").ok).toBe(false);
  expect(read('{"allowed": true}\n\n\n', Verdict, "length").ok).toBe(true);
});

it("reports a refusal as such", () => {
  const reply = { text: "", finishReason: "stop", refused: true };
  expect(readReply(reply, Verdict).problem).toMatch("declined");
});

it("finds any answer behind any thinking and prose, and none in a part of it", () => {
  const Note = z.object({ note: z.string() });
  const tricky = fc.string({ unit: fc.constantFrom("{", "}", '"', "\\", "`", "a", " ", "é") });
  const prose = fc.stringMatching(/^[\w .:"`}\n]*$/);
  const property = fc.property(tricky, tricky, prose, fc.nat(), (note, thought, words, cut) => {
    const json = JSON.stringify({ note });
    const wrapped = `<think>${thought}</think>${words}${json}${words}`;

    expect(read(wrapped, Note)).toEqual({ ok: true, answer: { note } });
    expect(read(json.slice(0, cut % json.length), Note).ok).toBe(false);
  });
  fc.assert(property, { seed: 21 });
});
