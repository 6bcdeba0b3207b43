import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { memberOf } from "./claims.ts";
import { readSignInSettings } from "./settings.ts";

const settingsWith = (more = {}) => {
  const all = {
    ISSUER: "https://id.example.com/",
    CLIENT_ID: "tripmate",
    TENANT: "acme",
    ROLES: "Travel admins = Admin, managers=approver,staff=submitter",
    ...more,
  };
  const env = Object.entries(all).map(([name, value]) => [`TRIPMATE_OIDC_${name}`, value]);
  return readSignInSettings(Object.fromEntries(env));
};
const BY_CLAIM = { TENANT: "", TENANT_CLAIM: "org", TENANTS: "a=acme,a2=acme,7=globex" };

const signedIn = (claims, more, userInfo = {}) =>
  memberOf(
    { idToken: { iss: "i", sub: "s", groups: "staff", ...claims }, userInfo },
    settingsWith(more),
  );

describe("the settings", () => {
  test("are off without an issuer", () => {
    expect(settingsWith({ ISSUER: " " })).toBeNull();
  });

  test.each(["http://127.0.0.1:9000", "http://localhost/realm", "http://[::1]"])(
    "take the loopback issuer %s",
    (ISSUER) => expect(settingsWith({ ISSUER }).issuer).toBe(ISSUER),
  );

  test.each([
    [{ ISSUER: "http://id.example.com" }, "ISSUER: must be an https"],
    [{ ISSUER: "http://127.0.0.1.example.com" }, "ISSUER: must be an https"],
    [{ ISSUER: "id.example.com" }, "ISSUER: must be an https"],
    [{ CLIENT_ID: "" }, "CLIENT_ID: is needed"],
    [{ ROLES: "" }, "ROLES: is needed"],
    [{ ROLES: "staff=boss" }, "ROLES: must be pairs"],
    [{ ROLES: "admin" }, "ROLES: must be pairs"],
    [{ TENANT: "" }, "TENANT: set either"],
    [{ ...BY_CLAIM, TENANT: "acme" }, "TENANT: set either"],
    [{ ID_CLAIM: "preferred_username" }, "ID_CLAIM: must be a claim that people cannot set"],
    [{ ROLE_CLAIM: "email" }, "ROLE_CLAIM: must be a claim that people cannot set"],
  ])("refuse %j", (more, message) => {
    expect(() => settingsWith(more)).toThrow(`TRIPMATE_OIDC_${message}`);
  });
});

describe("claims", () => {
  test.each([
    [{ groups: ["staff", "managers", "other"] }, {}, ["approver", "submitter"]],
    [{ groups: "Travel admins" }, {}, ["admin"]],
    [{ realm: { roles: ["managers"] } }, { ROLE_CLAIM: "realm.roles" }, ["approver"]],
    [{ "https://a.test/r": ["managers"] }, { ROLE_CLAIM: "https://a.test/r" }, ["approver"]],
    [{ groups: null }, { ROLES: "*=submitter" }, ["submitter"]],
  ])("%j with %j give the roles %j", (claims, more, roles) => {
    expect(signedIn(claims, more)).toMatchObject({ role: roles[0], person: { roles } });
  });

  test.each([
    [{ org: 7 }, { tenant: "globex" }],
    [{ org: ["a", "a2", "unknown"] }, { tenant: "acme" }],
    [{ org: "acme" }, { failure: "no_tenant" }],
    [{}, { failure: "no_tenant" }],
    [{ org: ["a", 7] }, { failure: "several_tenants" }],
    [{ org: "a", groups: ["admin", "*"] }, { failure: "no_role" }],
  ])("%j give %j", (claims, expected) => {
    expect(signedIn(claims, BY_CLAIM)).toMatchObject(expected);
  });

  const email = "ana@example.com";
  test.each([
    [{ email, email_verified: true }, {}, [email]],
    [{}, { email, email_verified: "true" }, [email]],
    [{ email, email_verified: "false", name: email }, {}, []],
    [{ email }, { email: "own@example.com", email_verified: true }, ["own@example.com"]],
    [{ email, staff_id: 42 }, {}, ["42"]],
  ])("%j, and %j from userinfo, vouch for %j", (claims, userInfo, names) => {
    const { name, person } = signedIn(claims, { ID_CLAIM: "staff_id" }, userInfo);
    expect([name, person.verified_names]).toEqual([names[0] ?? "account s", names]);
  });

  test("of any shape grant nothing that is not mapped", () => {
    const settings = settingsWith(BY_CLAIM);
    const claims = fc.record({
      groups: fc.jsonValue(),
      email: fc.jsonValue(),
      name: fc.jsonValue(),
    });
    const property = fc.property(claims, (userInfo) => {
      const vouched = { idToken: { iss: "i", sub: "s", org: "a" }, userInfo };
      expect(memberOf(vouched, settings)).toEqual({ failure: "no_role" });
    });
    fc.assert(property, { seed: 4 });
  });
});
