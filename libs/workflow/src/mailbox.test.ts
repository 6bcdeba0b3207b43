import { expect, test } from "vitest";
import { parseMailbox } from "./mailbox.ts";
import { isRequester, namesPerson } from "./people.ts";

test.each([
  [" ana@CORP.Example ", "ana@corp.example"],
  ["Ana <ana@corp.example>", "ana@corp.example"],
  ['"Silva, Ana (Finance)" <ana@corp.example>;', "ana@corp.example"],
  ["ana@corp.example <ana@corp.example>", "ana@corp.example"],
  ["Ana (ana@corp.example)", "ana@corp.example"],
  ["ana@corp.example (Ana)", "ana@corp.example"],
  ["mailto:ana@corp.example.", "ana@corp.example"],
  ["\u202aana@corp.example\u202c", "ana@corp.example"],
  ["Ana.O'Neil+trips@corp.example", "Ana.O'Neil+trips@corp.example"],
  ["zoë@Bücher.example", "zoë@xn--bcher-kva.example"],
])("%j is %s", (name, address) => {
  expect(parseMailbox(name)?.address).toBe(address);
});

test.each([
  "Ana Silva@corp.example",
  "ana@corp.example, x@elsewhere.example",
  "x@elsewhere.example, Ana <ana@corp.example>",
  "<ana@corp.example> <x@elsewhere.example>",
  "Ana\n<ana@corp.example>",
  '"x@elsewhere.example"@corp.example',
  "x@elsewhere.example@corp.example",
  "x%elsewhere.example@corp.example",
  "elsewhere.example!x@corp.example",
  "=?utf-8?q?x=40elsewhere.example?=@corp.example",
  "ana@corp.example/elsewhere.example",
  "ana@[127.0.0.1]",
  "ana@127.0.0.1",
])("%j is not one address", (name) => {
  expect(parseMailbox(name)).toBeNull();
});

test.each([
  ["Ana <ana@corp.example>", "ANA@corp.example", true],
  ["ana@bücher.example", "ana@xn--bcher-kva.example", true],
  ["Ana <ana@corp.example>", "Ana", false],
  ["ana@corp.example", "Mal <ana@corp.example>", false],
  ["ana@corp.example", "mailto:ana@corp.example", false],
])("the approver %j is whoever goes by %j: %s", (approver, own, isThem) => {
  expect(namesPerson(approver, own)).toBe(isThem);
});

test("a name in front of the requester's address does not make them somebody else", () => {
  expect(isRequester({ id: "e1", email: "ana@corp.example" }, "Boss <ana@corp.example>")).toBe(
    true,
  );
});
