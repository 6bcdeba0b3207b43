import { documentKindOf } from "@tripmate/contracts";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { UnreadableDocument } from "./document.ts";
import { extractDocument } from "./extract.ts";
import { textOfCell } from "./formats/cell-text.ts";
import { textOfHtml } from "./formats/html.ts";
import { attachedFile, calendarOf, eventOf, mailOf, readSample } from "./samples.fixture.ts";

const read = (name, bytes = readSample(name)) =>
  extractDocument({ kind: documentKindOf(name), bytes });
const textIn = async (name, bytes) => (await read(name, bytes)).text;

describe("a PDF", () => {
  it("keeps a table's rows whole, and each amount under its heading", async () => {
    const [sentence, heading, charge, refund] = (await textIn("booking.pdf")).split("\n");
    expect(sentence).toBe("Booking XK7Q2P confirmed for Zoë. Check-in 15:00 CEST.");
    expect(charge.trim().split(/ {2,}/)).toEqual([
      "3 Apr 2027",
      "Hotel Málaga, 2 nights",
      "€1,234.50",
    ]);
    expect(refund.indexOf("€12.00")).toBe(heading.indexOf("Refund"));
  });

  it("shows what was typed into a form beside its label", async () => {
    expect(await textIn("form.pdf")).toMatch(/^Name: +Ana Ruiz\n+Breakfast +\[x\]\nCOPY$/);
  });

  it("is read if it only forbids copying", async () => {
    expect(await textIn("no-copying.pdf")).toContain("XK7Q2P");
  });

  it("says which of its pages are scans", async () => {
    expect(await read("part-scan.pdf")).toEqual({
      text: expect.stringMatching(/XK7Q2P.*\[PDF page 2\]\n\[No text/s),
      warnings: [expect.stringContaining("page 2")],
    });
  });
});

it("a Word file keeps its tables, merged cells, struck-out prices and header", async () => {
  const lines = (await textIn("booking.docx")).split("\n");
  expect(lines).toEqual(
    expect.arrayContaining([
      "Dear Zoë, <b> stays text",
      "Date | Item | Charge | Refund",
      " | City tax |  | €12.00",
      "~~€99~~",
      "[Header or footer] Ref XK7Q2P & co",
    ]),
  );
});

describe("a workbook", () => {
  it.each(["costs.xlsx", "costs-1904.xlsx"])("gives %s as CSV with ISO dates", async (name) => {
    const { text, sheets } = await read(name);
    const csvs = sheets.map((sheet) => [sheet.name, text.slice(sheet.start, sheet.end)]);
    expect(Object.fromEntries(csvs)).toEqual({
      Hôtels: [
        "Hotel,Arrive,Check-in,Price,Tax,Postcode",
        '"Sol, Málaga",2027-04-03,15:00,1234.5 €,7.5%,00501',
        "Ume,2027-04-05 23:15,00:00,12000 ¥,0,600-8216\n",
      ].join("\n"),
      Totals: "Nights,Each\n5,20\n",
    });
  });

  it.each([
    [0.1 + 0.2, "General", "0.3"],
    [1234.567, "#,##0", "1234.567"],
    [-5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "-5 $"],
    [5, "_-* #,##0.00\\ _€_-", "5"],
    [12, "#,##0.00\\ [$CHF]", "12 CHF"],
    [7, "£#,##0;[Red]-£#,##0", "7 £"],
    [12_000, '0.0,"k"', "12000"],
    [new Date("1900-01-01T12:00Z"), "[h]:mm", "36:00"],
  ])("gives %s in the format %s as %s", (value, format, expected) => {
    expect(textOfCell(value, format, false)).toBe(expected);
  });
});

describe("an email", () => {
  it("is read from its HTML, in its own charset, with the sender's time", async () => {
    const html =
      "<title>x</title><table><tr><td><h1>Zo\xeb\x92s stay</h1><table><tr><th>Night<th>Price" +
      "<tr><td>3 Apr<br>15:00<td><s>\x80150</s> \x80120</table></table>";
    const headers = ["Content-Type: text/html; charset=windows-1252"];
    const text = await textIn("a.eml", mailOf([{ headers, content: Buffer.from(html, "latin1") }]));
    expect(text.split(/\n+/)).toEqual([
      "From: Hôtel Sol <desk@hotel.example>",
      "Date: Sat, 03 Apr 2027 00:30:00 +0900",
      "Subject: Your booking",
      "Zoë’s stay",
      "Night | Price",
      "3 Apr; 15:00 | ~~€150~~ €120",
    ]);
  });

  it("has a bounded list of warnings, however many of its parts cannot be read", async () => {
    const parts = Array.from({ length: 50 }, () => attachedFile(`${"x".repeat(400)}.pkpass`, "PK"));
    const { warnings } = await read("a.eml", mailOf(parts));
    expect(warnings.at(-1)).toBe("There are 30 more warnings.");
    expect(warnings.join("").length).toBeLessThan(6100);
  });

  it("includes its attachments, and names those that cannot be read", async () => {
    const parts = [
      attachedFile("booking.pdf"),
      attachedFile("stay.ics", calendarOf(...eventOf("SUMMARY:Stay"))),
      attachedFile("encrypted.pdf"),
      attachedFile("pass.pkpass", "PK"),
    ];
    const { text, warnings } = await read("a.eml", mailOf(parts));
    expect(text).toMatch(/\[Attachment: booking.pdf\]\nBooking XK7Q2P.*Event: Stay/s);
    expect(warnings).toEqual([
      expect.stringContaining("encrypted.pdf is encrypted"),
      expect.stringContaining("pass.pkpass is of a type"),
    ]);
    for (const warning of warnings) expect(text).toContain(warning);
  });

  it("loses no word to untidy HTML", () => {
    const tag = fc.constantFrom(
      ...["table", "tbody", "tr", "td", "th", "p", "a", "li"].flatMap((name) => [
        `<${name}>`,
        `</${name}>`,
      ]),
      "<td colspan=2>",
      "<td rowspan=2>",
      " word ",
      " word ",
    );
    const keepsWords = (pieces) => {
      const count = (text) => text.split("word").length;
      expect(count(textOfHtml(`<table><tr>${pieces.join("")}`))).toBe(count(pieces.join("")));
    };
    fc.assert(fc.property(fc.array(tag, { maxLength: 30, size: "max" }), keepsWords), {
      seed: 5,
      numRuns: 500,
    });
  });
});

describe("a calendar", () => {
  const CUSTOM_ZONE = [
    ...["BEGIN:VTIMEZONE", "TZID:(UTC+05:30) Chennai", "BEGIN:STANDARD", "DTSTART:16010101T000000"],
    ...["TZOFFSETFROM:+0530", "TZOFFSETTO:+0530", "END:STANDARD", "END:VTIMEZONE"],
  ];

  it.each([
    ["DTSTART;TZID=Asia/Tokyo:20270403T231500", "2027-04-03 23:15 Asia/Tokyo"],
    ["DTSTART;TZID=Tokyo Standard Time:20270403T231500", "2027-04-03 23:15 Tokyo Standard Time"],
    [
      'DTSTART;TZID="(UTC+05:30) Chennai":20270403T231500',
      "2027-04-03 23:15 (UTC+05:30) Chennai (UTC+0530)",
    ],
    ["DTSTART:20270403T231500Z", "2027-04-03 23:15 UTC (2027-04-04 01:15 Europe/Madrid)"],
    ["DTSTART:20270403T231500", "2027-04-03 23:15 local time"],
    ["DTSTART;VALUE=DATE:20270403", "2027-04-03"],
    ["DTSTART:20270403", "2027-04-03"],
  ])("gives %s as %s", async (line, expected) => {
    const calendar = calendarOf(
      "X-WR-TIMEZONE:Europe/Madrid",
      ...CUSTOM_ZONE,
      ...eventOf("SUMMARY:Fly", line),
    );
    expect(await textIn("a.ics", calendar)).toBe(`Event: Fly\nStart: ${expected}`);
  });

  it("keeps events that share an id, and says that they were cancelled", async () => {
    const calendar = calendarOf(
      "METHOD:CANCEL",
      ...eventOf("SUMMARY:Out\\, by tr", " ain"),
      ...eventOf("SUMMARY:Hotel", "DTSTART;VALUE=DATE:20270404", "DTEND;VALUE=DATE:20270407"),
    );
    expect((await textIn("a.ics", calendar)).split(/\n+/)).toEqual([
      "Cancelled event: Out, by train",
      "Cancelled event: Hotel",
      "Start: 2027-04-04",
      "End: at the start of 2027-04-07 (last whole day 2027-04-06)",
    ]);
  });
});

it.each([
  ["a.ics", "spaces at the ends of its lines", " \r\n", calendarOf(...eventOf("DTSTART:20270403"))],
  ["a.eml", "carriage returns alone", "\r", mailOf([attachedFile("a.txt", "text")])],
])("reads %s the same with %s", async (name, _, lineEnd, bytes) => {
  const resaved = Buffer.from(bytes.toString().replaceAll("\r\n", lineEnd));
  expect(await read(name, resaved)).toEqual(await read(name, bytes));
});

it.each([
  ["scan.pdf", /may be a scan/],
  ["encrypted.pdf", /is encrypted/],
  ["encrypted.xlsx", /is encrypted/],
  ["cut.pdf", /is damaged/, () => readSample("booking.pdf").subarray(0, 900)],
  ["workbook.docx", /is not a \.docx/, () => readSample("costs.xlsx")],
  ["old.docx", /older Office format/, () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
  [
    "vast.docx",
    /unpacks to over 50 MB/,
    () => zipSync({ a: Buffer.alloc(51 << 20) }, { level: 0 }),
  ],
  ["cut.ics", /is cut short/, () => calendarOf(...eventOf()).subarray(0, 40)],
  ["notes.eml", /is not an email/, () => Buffer.from("Just some notes")],
  [
    "secret.eml",
    /is encrypted/,
    () => Buffer.from("Subject: a\r\nContent-Type: multipart/encrypted\r\n\r\n"),
  ],
  ["workbook.csv", /is not text/, () => readSample("costs.xlsx")],
])("refuses %s, and says why", async (name, reason, make) => {
  const error = await read(name, make?.()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UnreadableDocument);
  expect(error.message).toMatch(reason);
});
