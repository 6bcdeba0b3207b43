import { expect, it } from "vitest";
import { sandboxFilesOf } from "./sandbox-files.ts";

const namesOf = (...attachments) => sandboxFilesOf(attachments).map(({ name }) => name);
const sheet = (name) => ({ name, start: 0, end: 1 });

it("names each file for what it holds", () => {
  const workbook = { name: "costs.xlsx", sheets: [sheet("Hotels"), sheet("In/out")] };
  expect(namesOf({ name: "a.CSV" }, { name: "booking.pdf" }, workbook)).toEqual([
    "a.CSV",
    "booking.pdf.txt",
    "costs.xlsx.Hotels.csv",
    "costs.xlsx.In_out.csv",
  ]);
});

it("takes no attachment's own name, and none that is too long for a disk", () => {
  const long = { name: `${"東".repeat(83)}.xlsx`, sheets: [sheet("1"), sheet("2")] };
  const names = namesOf({ name: "a.pdf" }, { name: "a.pdf.txt" }, long);
  expect(new Set(names).size).toBe(4);
  expect(names[1]).toBe("a.pdf.txt");
  expect(names.filter((name) => Buffer.byteLength(name) > 255)).toEqual([]);
});
