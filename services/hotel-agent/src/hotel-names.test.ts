import { TOKYO } from "@tripmate/agent/specialist.fixture";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hotelInTitle } from "./hotel-names.ts";

test.each([
  ["Hotel Larkspur Tokyo | Official site", "Hotel Larkspur Tokyo"],
  ["HEATHER INN, Tokyo (updated prices 2027)", "HEATHER INN"],
  ["Ryokan Shizuka-ya - Book direct", "Ryokan Shizuka-ya"],
  ["Best Western Hotel Akasaka: rooms", "Best Western Hotel Akasaka"],
  ["Hôtel Clémence – Tokyo", "Hôtel Clémence"],
])("%j names a hotel", (title, name) => {
  expect(hotelInTitle(title, TOKYO)).toBe(name);
});

test.each([
  "The 10 Best Hotels in Tokyo",
  "Where to Stay in Tokyo: 7 areas",
  "Tokyo Hotel Deals from $40",
  "Luxury Hotel Tokyo | Compare",
  "A Quiet Hotel in Shinjuku",
  "5 Star Hotel Tokyo",
  "Tokyo hotel tips for first-timers",
  "Is Hotel Larkspur worth it?",
  "Los mejores hoteles de Tokyo",
  "Shinjuku - Wikipedia",
])("%j does not", (title) => {
  expect(hotelInTitle(title, TOKYO)).toBeUndefined();
});

test("a name is always the start of its title", () => {
  const word = fc.oneof(fc.constantFrom("Hotel", "Inn", "Rose", "|", "-", "Tokyo"), fc.string());
  const property = fc.property(fc.array(word, { maxLength: 6 }), (words) => {
    const title = words.join(" ");
    return title.trim().startsWith(hotelInTitle(title, TOKYO) ?? "");
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
