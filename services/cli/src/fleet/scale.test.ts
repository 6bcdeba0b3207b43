import fc from "fast-check";
import { expect, test } from "vitest";
import { SERVICE_NAMES, SERVICES } from "../registry.ts";
import { parseScale } from "./scale.ts";

test("named workers get their count, however it is written, and the rest get one", () => {
  const workers = SERVICE_NAMES.filter((name) => !SERVICES[name].listens);
  const counts = fc.dictionary(fc.constantFrom(...workers), fc.nat(64), { minKeys: 1 });
  fc.assert(
    fc.property(counts, (wanted) => {
      const pairs = Object.entries(wanted).map(([name, count]) => `${name}=${count}`);
      const expected = new Map(SERVICE_NAMES.map((name) => [name, wanted[name] ?? 1]));
      expect(parseScale(pairs)).toEqual(expected);
      expect(parseScale([pairs.join(", ").toUpperCase().replaceAll("-", "_")])).toEqual(expected);
    }),
    { seed: 2 },
  );
});

test.each([
  ["supervisor", "takes SERVICE=COPIES"],
  ["supervisor=1.5", "takes SERVICE=COPIES"],
  ["hotels=2", '"hotels" is none of'],
  ["gateway=2", "one port"],
  ["supervisor=1000", "at most 64"],
])("%s is refused with the cause", (value, cause) => {
  expect(() => parseScale([value])).toThrow(cause);
});
