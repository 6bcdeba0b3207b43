import { checkSettings } from "@tripmate/cli/doctor/settings";
import { parse } from "dotenv";
import { expect, test } from "vitest";
import { readProductSource, readText } from "./repository.fixture.ts";

const OURS = /TRIPMATE_[A-Z_]*[A-Z]\b/g;
/** Upper-case words joined by underscores, as the key of a schema. */
const SCHEMA_FIELD = /(?<=^ +|\{ )[A-Z]+(?:_[A-Z]+)+(?=: (?:z|setting|apiKey)\b)/gm;

const guide = readText("docs/settings.md");
const isUndocumented = (name) => !guide.includes(`\`${name}\``);

test("every setting in the source is in docs/settings.md", () => {
  const code = readProductSource();
  const names = new Set([...code.match(OURS), ...code.match(SCHEMA_FIELD)]);
  expect([...names]).toEqual(expect.arrayContaining(["TRIPMATE_PORT", "FRANKFURTER_URL"]));
  expect([...names].filter(isUndocumented)).toEqual([]);
});

test("doctor knows every documented setting, so none has left the code or escapes its check", () => {
  const blank = Object.fromEntries(guide.match(OURS).map((name) => [name, ""]));
  expect(checkSettings(blank)).toEqual([expect.objectContaining({ status: "ok" })]);
});

test(".env.example sets nothing, and is valid with every line uncommented", () => {
  const example = readText(".env.example");
  expect(parse(example)).toEqual({});
  const settings = parse(example.replaceAll(/^# (?=\w+=)/gm, ""));
  expect(settings).toHaveProperty("TRIPMATE_MODEL");
  expect(Object.keys(settings).filter(isUndocumented)).toEqual([]);
  expect(checkSettings(settings)).toEqual([expect.objectContaining({ status: "ok" })]);
});
