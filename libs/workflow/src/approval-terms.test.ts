import { expect, test } from "vitest";
import { isOwnRequest } from "./approval-terms.ts";

const email = "ana@example.com";
const person = { issuer: "i", subject: "s", email, verified_names: [email, "e42"] };
const ana = { name: email, person: { ...person, display_name: "Ana" } };

test.each([
  [{ requester: { id: "x", email: "ANA@example.com" } }, true],
  [{ requester: { id: "e42" } }, true],
  [{ requester: { id: "x", name: "Ana" } }, true],
  [{ requester: { id: "x", name: "Ana", email: "another.ana@example.com" } }, false],
  [{ requester: { id: "x" }, submitter: { issuer: "i", subject: "s" } }, true],
  [{ requester: { id: "x" }, submitter: { issuer: "other", subject: "s" } }, false],
])("under a policy, %j is the signed-in person's own request: %s", (meta, isOwn) => {
  expect(isOwnRequest({ ...meta, policyVersion: 1 }, ana)).toBe(isOwn);
  expect(isOwnRequest(meta, ana)).toBe(false);
});
