import { RunRequest } from "@tripmate/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { HttpProblem, parseOrRefuse } from "./problem.ts";
import { eventsSeen } from "./sse.ts";

const SEEDED = { seed: 4, numRuns: 300 };

test("any JSON in any field of a submission is accepted, or refused by that field's name", () => {
  const fields = fc.constantFrom(...Object.keys(RunRequest.shape));
  const property = fc.property(fields, fc.jsonValue(), (field, value) => {
    const body = { query: "Rome", [field]: value };
    if (RunRequest.safeParse(body).success) {
      const parsed = parseOrRefuse(RunRequest, body);
      expect(parseOrRefuse(RunRequest, parsed)).toEqual(parsed);
    } else {
      expect(() => parseOrRefuse(RunRequest, body)).toThrow(RegExp(`^${field}[.:]`));
    }
  });
  fc.assert(property, SEEDED);
});

test("an event's id resumes its own stream at its number, and no other stream", () => {
  const hex = fc.uuid().map((uuid) => uuid.replaceAll("-", ""));
  const property = fc.property(hex, hex, fc.nat(999_999_999), (own, other, number) => {
    fc.pre(own !== other);
    expect(eventsSeen(`evt_${own}_${number}`, `run_${own}`)).toBe(number);
    expect(eventsSeen(String(number), `run_${own}`)).toBe(number);
    expect(() => eventsSeen(`evt_${other}_${number}`, `run_${own}`)).toThrow(HttpProblem);
  });
  fc.assert(property, SEEDED);
});
