import { parseMailbox } from "@tripmate/workflow/mailbox";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isListed } from "./domains.ts";
import { readMailSettings } from "./settings.ts";

const ON = { TRIPMATE_SMTP_URL: "smtp://relay", TRIPMATE_MAIL_FROM: "Trips <trips@Corp.example>" };

test.each([
  [undefined, "corp.example", true],
  [undefined, "eu.corp.example", false],
  [undefined, "notcorp.example", false],
  [undefined, "corp.example.elsewhere.example", false],
  [undefined, "c\u043erp.example", false],
  ["@Partner.example", "partner.example", true],
  ["partner.example", "corp.example", false],
  ["*.corp.example", "eu.corp.example", true],
  ["*.corp.example", "notcorp.example", false],
  ["xn--bcher-kva.example", "bücher.example", true],
])("with the domains %s, %s may be written to: %s", (list, domain, isAllowed) => {
  const { domains } = readMailSettings({ ...ON, TRIPMATE_MAIL_DOMAINS: list });
  expect(isListed(parseMailbox(`ana@${domain}`), domains)).toBe(isAllowed);
});

test("whatever is written, a listed mailbox is one plain address at that domain", () => {
  const piece = fc.constantFrom(...'<>()",;:@%!. \n\\', "x", "ana@corp.example", "y@else.example");
  let listed = 0;
  const property = fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
    const mailbox = parseMailbox(pieces.join(""));
    if (!mailbox || !isListed(mailbox, ["corp.example"])) return;
    listed++;
    expect(mailbox.address).toMatch(/^[a-z.]+@corp\.example$/);
  });
  fc.assert(property, { seed: 18, numRuns: 5000 });
  expect(listed).toBeGreaterThan(50);
});

test.each([
  ["smtp://relay", { hostname: "relay", port: 587, secure: false }],
  ["smtps://relay/", { port: 465, secure: true }],
  ["smtp://relay:465", { secure: true }],
  ["smtp://me@corp.example:a%2Fb@relay", { auth: { user: "me@corp.example", pass: "a/b" } }],
  ["smtp://me:100%@relay", { auth: { user: "me", pass: "100%" } }],
])("the server %s is %j", (url, server) => {
  expect(readMailSettings({ ...ON, TRIPMATE_SMTP_URL: url }).server).toMatchObject(server);
});

test.each([
  ["TRIPMATE_SMTP_URL", "smtp://me:12/hunter@relay"],
  ["TRIPMATE_SMTP_URL", "https://me:hunter@relay"],
  ["TRIPMATE_MAIL_FROM", ""],
  ["TRIPMATE_MAIL_FROM", "Trips"],
  ["TRIPMATE_MAIL_DOMAINS", "*"],
  ["TRIPMATE_MAIL_DOMAINS", "ana@corp.example"],
])("%s=%s is refused by name, without its value", (name, value) => {
  const read = () => readMailSettings({ ...ON, [name]: value });
  expect(read).toThrow(new RegExp(`^${name}: (?!.*hunter)`));
});
