import { once } from "node:events";
import { MOST_CSV_ROWS } from "@tripmate/contracts";
import express from "express";
import { expect, onTestFinished, test } from "vitest";
import { sendCsv } from "./csv.ts";
import { sendProblem } from "./problem.ts";

async function download(readPage) {
  const list = { name: "list", columns: ["value"], readPage, cellsOf: (value) => ({ value }) };
  const server = express()
    .use((_, response) => sendCsv(response, list).catch((error) => sendProblem(response, error)))
    .listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const reply = await fetch(`http://127.0.0.1:${server.address().port}`);
  return { status: reply.status, text: Buffer.from(await reply.arrayBuffer()).toString() };
}

const pagesOf =
  (values) =>
  async ({ limit, cursor = "0" }) => {
    const end = Number(cursor) + limit;
    return {
      found: values.slice(Number(cursor), end),
      next: end < values.length ? `${end}` : null,
    };
  };

test.each([
  [-1234.5, "-1234.5"],
  [new Date("2031-05-04T09:30:00.250Z"), "2031-05-04 09:30:00"],
  ["3 days in Zürich", "3 days in Zürich"],
  ['a, "b"\r\nc', '"a, ""b""\nc"'],
  ["=1+cmd|x", "'=1+cmd|x"],
  ["\0 @SUM(A1)", "' @SUM(A1)"],
  ['=1&"2"', `"'=1&""2"""`],
  ["007", '"=""007"""'],
  ["12345678901234567890", '"=""12345678901234567890"""'],
  ["1E5", '"=""1E5"""'],
  ["MARCH1", '"=""MARCH1"""'],
  ["+44 20", '"=""+44 20"""'],
  ["true", '"=""true"""'],
])("%j is written as %s", async (value, cell) => {
  expect((await download(pagesOf([value]))).text).toBe(`\uFEFFvalue\r\n${cell}\r\n`);
});

test("every row is there up to the limit, and past it there is no file", async () => {
  const values = Array.from({ length: MOST_CSV_ROWS }, (_, at) => at);
  expect((await download(pagesOf(values))).text.split("\r\n").slice(1, -1)).toEqual(
    values.map(String),
  );
  const endless = async () => ({ found: [], next: "more" });
  for (const readPage of [pagesOf([...values, 0]), endless]) {
    const { status, text } = await download(readPage);
    expect([status, JSON.parse(text).code]).toEqual([422, "export_too_large"]);
  }
});
