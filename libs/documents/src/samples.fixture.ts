// The samples hold invented bookings. The PDFs were made with ReportLab, Pillow and pypdf, the
// workbooks with XlsxWriter and msoffcrypto-tool, and the Word file with python-docx and LibreOffice.
import { readFileSync } from "node:fs";

export const readSample = (name: string) =>
  readFileSync(new URL(`../samples/${name}`, import.meta.url));

interface MailPart {
  headers: string[];
  content: string | Buffer;
}

export function mailOf(parts: MailPart[]): Buffer {
  const lines = [
    "From: =?utf-8?Q?H=C3=B4tel_Sol?= <desk@hotel.example>",
    "Date: Sat, 03 Apr 2027 00:30:00 +0900",
    "Subject: Your booking",
    "Content-Type: multipart/mixed; boundary=part",
    "",
    ...parts.flatMap(({ headers, content }) => [
      "--part",
      ...headers,
      "Content-Transfer-Encoding: base64",
      "",
      Buffer.from(content).toString("base64"),
    ]),
    "--part--",
  ];
  return Buffer.from(lines.join("\r\n"));
}

export const attachedFile = (name: string, content: string | Buffer = readSample(name)) => ({
  headers: [
    "Content-Type: application/octet-stream",
    `Content-Disposition: attachment; filename="${name}"`,
  ],
  content,
});

export const calendarOf = (...lines: string[]) =>
  Buffer.from(["BEGIN:VCALENDAR", "VERSION:2.0", ...lines, "END:VCALENDAR", ""].join("\r\n"));

export const eventOf = (...lines: string[]) => ["BEGIN:VEVENT", "UID:1", ...lines, "END:VEVENT"];
