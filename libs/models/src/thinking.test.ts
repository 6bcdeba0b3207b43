import { expect, it } from "vitest";
import { withoutThinking } from "./thinking.ts";

it.each([
  "Models write `<think>` first and `</think>` when they are done.",
  "Strip all before `</think>`, and keep the rest.",
  "It looks like this:\n\n```\n<think>\nHm.\n</think>\n```\n\nThe rest is the answer.",
  "The <think> tag opens it, and </think> closes it.",
  'A lone "</think>" ends it.',
])("keeps an answer that mentions the tags: %j", (answer) => {
  expect(withoutThinking(answer)).toBe(answer);
  expect(withoutThinking(`<think>They ask about \`</think>\`.</think>${answer}`)).toBe(answer);
  expect(withoutThinking(`They ask about tags.\n</think>${answer}`)).toBe(answer);
});

it("drops every block before the answer, and one that never ends", () => {
  expect(withoutThinking("<think>a</think>\n<thinking>b</thinking>Hi")).toBe("Hi");
  expect(withoutThinking("\n<think>a")).toBe("");
});
