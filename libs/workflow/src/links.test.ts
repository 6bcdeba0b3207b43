import fc from "fast-check";
import { expect, test } from "vitest";
import { createLinkSigner } from "./links.ts";

const BASE = "https://trips.example";
const signer = createLinkSigner(BASE, ["old"]);
const tokenFor = (grant, by = signer) =>
  new URL(by.sign(grant).resume_url).searchParams.get("token");

const grants = fc.record({
  approvalId: fc.stringMatching(/^apr_[0-9a-f]{32}_[1-9]$/),
  approver: fc.option(fc.nat(39)),
  expires: fc.integer({ min: 0, max: 2 ** 33 }),
});

test("a token gives back its grant, for its own approval alone", () => {
  const property = fc.property(grants, (grant) => {
    expect(signer.verify(grant.approvalId, tokenFor(grant))).toEqual(grant);
    expect(signer.verify(`${grant.approvalId}0`, tokenFor(grant))).toBeNull();
  });
  fc.assert(property, { seed: 4 });
});

test("any edit to a token spoils it", () => {
  const inserted = fc.oneof(fc.stringMatching(/^[\w.-]?$/), fc.string({ unit: "binary" }));
  const property = fc.property(grants, fc.nat(60), fc.nat(1), inserted, (grant, at, cut, text) => {
    const token = tokenFor(grant);
    const edited = token.slice(0, at) + text + token.slice(at + cut);
    fc.pre(edited !== token);
    expect(signer.verify(grant.approvalId, edited)).toBeNull();
  });
  fc.assert(property, { seed: 4, numRuns: 500 });
});

test("the newest secret signs, and an older one verifies until it is dropped", () => {
  const grant = { approvalId: "apr_1", approver: null, expires: 1 };
  const [rotating, rotated] = [["new", "old"], ["new"]].map((all) => createLinkSigner(BASE, all));
  expect(rotating.verify("apr_1", tokenFor(grant))).toEqual(grant);
  expect(rotated.verify("apr_1", tokenFor(grant, rotating))).toEqual(grant);
  expect(rotated.verify("apr_1", tokenFor(grant))).toBeNull();
});

test("a review link keeps its token in the fragment, which browsers do not send", () => {
  const grant = { approvalId: "apr_1", approver: 0, expires: 1 };
  expect(signer.sign(grant).review_url).toBe(`${BASE}/review/apr_1#token=${tokenFor(grant)}`);
});
