import { expect, test } from "vitest";
import { AnswerRequest, AttachmentName, ResumeRequest, TripInput } from "./index.ts";

/** One character that unfolds into eighteen. */
const LIGATURE = "\uFDFA";

test.each([
  ["an answer", AnswerRequest, (text) => ({ text })],
  ["feedback", ResumeRequest, (feedback) => ({ action: "amend", feedback })],
])("%s keeps to its limit once it is normalised", (_, schema, bodyOf) => {
  expect(schema.safeParse(bodyOf(LIGATURE.repeat(222))).success).toBe(true);
  expect(schema.safeParse(bodyOf(LIGATURE.repeat(223))).error.message).toContain("written out");
});

test("so does a file's name", () => {
  expect(AttachmentName.safeParse(`${"\uFB2C".repeat(60)}.txt`).error.message).toContain("limit");
});

test("a stored trip is read even if it would be refused today", () => {
  const stored = { destinations: [LIGATURE.repeat(200)], start_date: "9999-12-31" };
  expect(TripInput.parse(stored)).toEqual(stored);
});
