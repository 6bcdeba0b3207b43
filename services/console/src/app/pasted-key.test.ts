import { expect, test } from "vitest";
import { keyIn } from "./pasted-key.ts";

const MADE = `tm_${"aB3-_".repeat(8)}xyz`;
const BOOTSTRAP = "q83v+Zm9v/YmFy.c2VjcmV0==";

test.each([
  "KEY",
  " KEY\r\n",
  "“KEY”",
  "-H 'Authorization: Bearer KEY' \\",
  "TRIPMATE_API_KEY=KEY",
  'export TRIPMATE_BOOTSTRAP_KEY="KEY"',
  "http://127.0.0.1:8080/#key=KEY",
])("a made key and a bootstrap key are both found in %j", (form) => {
  for (const key of [MADE, BOOTSTRAP]) expect(keyIn(form.replace(/\bKEY\b/, key))).toBe(key);
});

test("a made key is found amid other text", () => {
  expect(keyIn(`{"key": "${MADE}", "role": "admin"}`)).toBe(MADE);
});
