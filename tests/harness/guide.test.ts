import { expect, test } from "vitest";
import { runGuide } from "./guide.ts";

const block = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n\n`;

test("examples share one shell, and only sh and js blocks run", async () => {
  const guide =
    block("sh", "export CITY=$START") +
    block("bash", "false") +
    block("js", "console.log(process.env.CITY, 'in May')") +
    block("text", "Lis… May");
  expect(await runGuide(guide, { START: "Lisbon" })).toEqual(["", "Lisbon in May\n"]);
});

test.each([
  ["a command fails", block("sh", "false\necho on"), /failed/],
  ["a command fails inside a pipe", block("sh", "true") + block("sh", "false | cat"), /false/],
  ["the output differs", block("sh", "echo a b") + block("text", "b … a"), /should print/],
  ["there is no example", "# Title", /no examples/],
])("a guide fails when %s", async (_, guide, message) => {
  await expect(runGuide(guide, {})).rejects.toThrow(message);
});
