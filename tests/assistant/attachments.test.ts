import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  attachedFile,
  calendarOf,
  eventOf,
  mailOf,
  readSample,
} from "@tripmate/documents/samples.fixture";
import { startModel } from "@tripmate/testing/model";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { calling, openThread, repeatLast } from "./chat.fixture.ts";

const LIMIT = 5 * 1024 * 1024;
let model, fleet, thread;

beforeAll(async () => {
  model = await startModel();
  fleet = await startFleet({ services: ["gateway", "assistant"], env: model.env });
});
beforeEach(async () => {
  thread = await openThread(fleet.client);
});
afterAll(async () => {
  await fleet.close();
  await model.close();
});

async function post(body, { query = "", headers = {} } = {}) {
  const response = await fetch(`${fleet.url}/v1/threads/${thread.id}/attachments${query}`, {
    method: "POST",
    headers: { authorization: `Bearer ${fleet.key}`, ...headers },
    body,
  });
  return { status: response.status, ...(await response.json()) };
}

function formOf(files) {
  const form = new FormData();
  form.append("note", "not a file");
  for (const [name, bytes] of Object.entries(files)) form.append("file", new Blob([bytes]), name);
  return form;
}

async function readByModel(name) {
  model.script(calling("read_document", { name }), repeatLast);
  return (await thread.ask("What does it say?")).content;
}

const attachedNames = async () => (await thread.idle()).attachments.map(({ name }) => name);

describe("what the model reads", () => {
  it("is the text of a mail's PDF, Word, Excel and calendar files", async () => {
    const flight = calendarOf(...eventOf("DTSTART;TZID=Asia/Tokyo:20270403T231500"));
    const samples = ["japanese.pdf", "booking.docx", "costs.xlsx"].map((name) =>
      attachedFile(name),
    );
    const mail = mailOf([...samples, attachedFile("flight.ics", flight)]);
    expect(await thread.attach("Booking.EML", mail)).toMatchObject({
      media_type: "message/rfc822",
      warnings: ['costs.xlsx: The sheet "Chart" has no cells, and may be a chart.'],
    });
    expect(await readByModel("Booking.EML")).toMatch(
      /予約番号 12345 東京.*City tax \|.*2027-04-03,15:00,1234.5 €.*2027-04-03 23:15 Asia\/Tokyo/s,
    );
  });

  it("is a multipart upload's file, without its envelope", async () => {
    const reply = await post(formOf({ "Málaga.pdf": readSample("booking.pdf") }));
    expect(reply).toMatchObject({ status: 201, name: "Málaga.pdf", media_type: "application/pdf" });
    expect(await readByModel("Málaga.pdf")).toMatch(/^Page 1 of 1:\nBooking XK7Q2P.*€12\.00$/s);
  });

  it.each([
    ["Windows-1252", Buffer.from("Ort;Preis\r\nM\xe1laga;12,50 \x80", "latin1")],
    ["UTF-16", Buffer.from("\ufeffOrt;Preis\r\nMálaga;12,50 €", "utf16le")],
  ])("is the text of a CSV that Excel saved as %s", async (_, bytes) => {
    await thread.attach("export.csv", bytes);
    expect(await readByModel("export.csv")).toBe("Page 1 of 1:\nOrt;Preis\r\nMálaga;12,50 €");
  });
});

describe("a 10 KB text", () => {
  const filler = "The breakfast room is on the first floor, and opens early on weekdays.\n";
  const terms = `${filler.repeat(145)}The door code is 4711.`;

  /** A model that reads on until it has the last page, and then quotes that page's last line. */
  function readsToTheEnd({ body }) {
    const { content } = body.messages.at(-1);
    const [, page = 0, count] = /^Page (\d+) of (\d+)/.exec(content) ?? [];
    if (page === count || !body.tools) return { content: content.split("\n").at(-1) };
    return calling("read_document", { name: "terms.txt", page: Number(page) + 1 });
  }

  it("is read to its end at the default context, and the user is told how much was held", async () => {
    await thread.attach("terms.txt", terms);
    model.script(...Array(4).fill(readsToTheEnd));
    expect((await thread.ask("What is the door code?")).content).toMatch(
      /^The door code is 4711\.\n\n\(terms.txt was read only in part: .* about [36]\d% of it\.\)$/,
    );
  });

  it("is said to be read in part when the model stops at its first page", async () => {
    await thread.attach("terms.txt", terms);
    expect(await readByModel("terms.txt")).toMatch(/read only in part: .* about 33% of it\.\)$/);
  });
});

describe("an upload", () => {
  it("of UTF-8 gets the same reply however it is sent", async () => {
    const query = "?name=a.md";
    const replies = [
      await post("\ufeffcafé", { query }),
      await post("café", { query, headers: { "content-type": "multipart/form-data" } }),
      await post(gzipSync("café"), { query, headers: { "content-encoding": "gzip" } }),
      await post(formOf({ blob: "café" }), { query }),
    ];
    const expected = { status: 201, name: "a.md", media_type: "text/markdown", bytes: 5 };
    expect(replies).toEqual(replies.map(() => expected));
  });

  it.each([
    ["scan.pdf", readSample("scan.pdf"), 400, /may be a scan/],
    ["photo.png", "text", 400, /must end in one of \.txt/],
    ["../a.txt", "text", 400, /not a path/],
    ["empty.pdf", "", 400, /is empty/],
    ["large.txt", "x".repeat(LIMIT + 1), 413, /limit of 5 MB/],
  ])("of %s is refused by name, with the cause", async (name, bytes, status, cause) => {
    const error = await thread.attach(name, bytes).catch((thrown) => thrown);
    expect(error).toMatchObject({ status, message: expect.stringMatching(cause) });
    expect(error.message).toContain(name);
  });

  it("in a form must be one whole file within the limit", async () => {
    const cutShort = '--b\r\nContent-Disposition: form-data; name="f"; filename="a.txt"\r\n\r\nab';
    const replies = [
      await post(formOf({ "large.txt": "x".repeat(LIMIT + 1) })),
      await post(formOf({ "a.txt": "a", "b.txt": "b" })),
      await post(formOf({})),
      await post(cutShort, { headers: { "content-type": "multipart/form-data; boundary=b" } }),
      await post("no name"),
    ];
    expect(replies.map(({ status, detail }) => `${status} ${detail}`)).toEqual([
      expect.stringMatching(/^413 large.txt is over/),
      expect.stringMatching(/^400 .*several files \(a.txt, b.txt\)/),
      expect.stringMatching(/^400 .*has no file/),
      expect.stringMatching(/^400 .*not a whole multipart form/),
      expect.stringMatching(/^400 name: is missing/),
    ]);
    expect(await attachedNames()).toEqual([]);
    expect(await post(formOf({ "full.txt": "x".repeat(LIMIT) }))).toMatchObject({ bytes: LIMIT });
  });

  it("that unpacks to a gigabyte is refused, while the gateway takes other files", async () => {
    const order = [];
    const refusal = thread
      .attach("invoice.pdf", readSample("unpacks-to-1-gb.pdf"))
      .catch(({ message }) => order.push(message));
    order.push((await thread.attach("notes.txt", "hello")).name);
    await refusal;
    expect(order).toEqual(["notes.txt", expect.stringMatching(/invoice.pdf (needs|takes) over/)]);
  });
});

describe("a thread's attachments", () => {
  it("can share a name, unless they are the same file or one replaces the other", async () => {
    const keep = async (text) =>
      (await post(text, { query: "?name=export.csv&on_conflict=keep_both" })).name;
    const names = [await keep("a"), await keep("b"), await keep("b"), await keep("a")];
    expect(names).toEqual(["export.csv", "export (2).csv", "export (2).csv", "export.csv"]);

    await thread.attach("export.csv", "c");
    expect(await attachedNames()).toEqual(["export (2).csv", "export.csv"]);
    expect(await readByModel("export.csv")).toMatch(/\nc$/);
    expect(await readByModel("export (2).csv")).toMatch(/\nb$/);
  });

  it("can be removed by their tenant, after which the model cannot read them", async () => {
    await thread.attach("kept.txt", "kept");
    await thread.attach("50% für #1.txt", "private");
    const params = { id: thread.id, name: "50% für #1.txt" };
    const stranger = await fleet.clientFor({ tenant: "other" });
    await expect(stranger.call("detach", { params })).rejects.toMatchObject({ status: 404 });

    await fleet.client.call("detach", { params });
    await expect(fleet.client.call("detach", { params })).rejects.toMatchObject({ status: 404 });
    expect(await attachedNames()).toEqual(["kept.txt"]);
    expect(await readByModel(params.name)).toContain("no such document");
  });
});

it("tripmate chat keeps two files of one name, and reads a UTF-16 script", async () => {
  const folder = newFolder();
  const paths = ["april", "may"].map((month) => {
    mkdirSync(join(folder, month));
    writeFileSync(join(folder, month, "export.csv"), month);
    return join(folder, month, "export.csv");
  });
  writeFileSync(join(folder, "ticket.pdf"), readSample("part-scan.pdf"));
  const attaching = [...paths, paths[1], join(folder, "ticket.pdf")].map(
    (path) => `/attach "${path}"`,
  );
  model.script(repeatLast);

  const input = Buffer.from(`\ufeff${[...attaching, "Málaga?"].join("\r\n")}`, "utf16le");
  const result = await fleet.cli(["chat", "--thread", thread.id], { input });
  expect(result).toMatchObject({ code: 0, stdout: "Málaga?\n" });
  expect(result.stderr).toContain("No text was found on page 2");
  expect(await attachedNames()).toEqual(["export.csv", "export (2).csv", "ticket.pdf"]);
});
