import fc from "fast-check";
import { expect, test } from "vitest";
import { GRAVEST_FIRST, markRequest } from "./marks.ts";

const QUERY = "3 nights in Rome,\n  first class";
const quoting = (quote, status, more) => ({
  source: "request",
  offset: QUERY.indexOf(quote),
  quote,
  status,
  ...more,
});
const marksOf = (...requirements) =>
  markRequest(QUERY, requirements).map(({ text, requirement }) => [text, requirement?.status]);

test("the gravest of overlapping quotes marks the words that they share", () => {
  expect(marksOf(quoting("nights", "unmet"), quoting("3 nights in Rome", "met"))).toEqual([
    ["3 ", "met"],
    ["nights", "unmet"],
    [" in Rome", "met"],
    [",\n  first class", undefined],
  ]);
});

test.each([{ offset: null }, { offset: 0 }, { source: "feedback" }])(
  "a quote with %j marks nothing",
  (fields) => expect(marksOf(quoting("Rome", "unmet", fields))).toEqual([[QUERY, undefined]]),
);

test("any quotes leave the text whole, and each character with its gravest status", () => {
  const span = fc.tuple(fc.nat(QUERY.length - 1), fc.nat(12), fc.constantFrom(...GRAVEST_FIRST));
  const property = fc.property(fc.array(span), (spans) => {
    const requirements = spans.map(([offset, length, status]) =>
      quoting(QUERY.slice(offset, offset + length), status, { offset }),
    );
    const marks = marksOf(...requirements);
    expect(marks.map(([text]) => text).join("")).toBe(QUERY);

    const covers = (at, status) =>
      spans.some(([from, length, own]) => own === status && from <= at && at < from + length);
    expect(marks.flatMap(([text, status]) => [...text].map(() => status))).toEqual(
      [...QUERY].map((_, at) => GRAVEST_FIRST.find((status) => covers(at, status))),
    );
  });
  fc.assert(property, { seed: 12 });
});
