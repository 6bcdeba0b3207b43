import fc from "fast-check";
import { expect, test } from "vitest";
import { wordsIn, wordsWanted } from "./words.ts";

const finds = (typed, text) => wordsWanted(typed).every((word) => wordsIn(text).includes(word));

test.each([
  ["ZURICH", "3 days in Zürich."],
  ["zu\u0308rich", "Zurich"],
  ["lodz tromso", "Tromsø, then Łódź"],
  ["strasse", "Bahnhof-Straße"],
  ["istanbul", "İSTANBUL"],
  ["obrien", "Ana O’Brien"],
  ["o'brien", "Ana O’Brien"],
  ["ΟΔΟΣ", "οδός"],
  ["京都", "来週京都へ3日間"],
  ["ﾊﾟﾘ ３", "パリへ3日間"],
  ["서울", "서울에서 부산까지"],
  ["เชียงใหม่", "ไปเที่ยวเชียงใหม่สามวัน"],
  ["دبي", "رحلة إلى دُبَي"],
  ["po-0042", "PO_0042"],
])("%s finds %s", (typed, text) => {
  expect(wordsWanted(typed)).not.toEqual([]);
  expect(finds(typed, text)).toBe(true);
});

test.each([
  ["rome", "Jerome"],
  ["rome paris", "Rome"],
  ["京都", "東京から都内へ"],
  ["バリ", "パリ"],
  ["दिल्ली", "दाल"],
])("%s does not find %s", (typed, text) => expect(finds(typed, text)).toBe(false));

test("any text finds itself, wherever it stands", () => {
  const text = fc.string({ unit: "grapheme" });
  const property = fc.property(text, text, (typed, other) => finds(typed, `${other} ${typed} x`));
  fc.assert(property, { seed: 17, numRuns: 500 });
});
