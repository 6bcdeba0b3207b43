import { expect, it } from "vitest";
import { readInProcess } from "./isolate.ts";
import { READING_LIMITS } from "./limits.ts";
import { createDocumentReader, ReaderBusy } from "./reader.ts";
import { readSample } from "./samples.fixture.ts";

const BUILT_READER = new URL("../../../dist/js/document-reader.js", import.meta.url);
const pdf = (name) => ({ kind: "pdf", bytes: readSample(name) });

it("ends a reading that takes too long", async () => {
  const job = { file: pdf("booking.pdf"), limits: { ...READING_LIMITS, seconds: 0.01 } };
  await expect(readInProcess(job, BUILT_READER)).rejects.toThrow("takes over 0.01 seconds");
});

it("blames no file for a reader that is missing", async () => {
  const job = { file: pdf("booking.pdf"), limits: READING_LIMITS };
  await expect(readInProcess(job, new URL("missing.js", BUILT_READER))).rejects.toThrow(
    "The document reader ended with 1",
  );
});

it("reads two files at once, one for each tenant, and turns away what cannot wait", async () => {
  const started = [];
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const read = createDocumentReader(async ({ bytes }) => {
    started.push(bytes.toString());
    await held;
    return { text: "read" };
  });
  const send = (tenant) => read({ kind: "pdf", bytes: Buffer.from(tenant) }, tenant);

  const accepted = Array.from({ length: 10 }, () => send("a"));
  await expect(send("a")).rejects.toThrow(ReaderBusy);
  accepted.push(...Array.from("bcdefghijk", send));
  await expect(send("l")).rejects.toThrow(ReaderBusy);
  expect(await read({ kind: "txt", bytes: Buffer.from("plain") }, "a")).toEqual({ text: "plain" });
  await expect.poll(() => started).toEqual(["a", "b"]);

  release();
  await Promise.all(accepted);
  expect(await send("a")).toEqual({ text: "read" });
});
