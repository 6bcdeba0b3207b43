import { expect, test } from "vitest";
import { readAnswer, renderQuestion } from "./answer.ts";

const OPTIONS = ["Portland, Oregon", "Portland, Maine"];

test.each(["2", " 2. ", "2)", "２"])("%j chooses the second option", (line) => {
  expect(readAnswer(line, OPTIONS)).toBe("Portland, Maine");
});

test.each(["0", "7", "2 weeks in Maine", "1.5", "the one in Maine"])("%j is free text", (line) => {
  expect(readAnswer(line, OPTIONS)).toBe(line);
});

test("a question's text cannot add an option or move the cursor", () => {
  const question = { text: "Which\u001b[2J one?\n  3  Paris", options: ["Old\r\nTown"] };
  expect(renderQuestion(question)).toBe("Which one? 3 Paris\n  1  Old Town");
});
