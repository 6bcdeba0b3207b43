// The process that reads one document: a job comes over the IPC channel, and its outcome goes back.
import { Worker } from "node:worker_threads";
import { UnreadableDocument, type Document, type DocumentFile } from "./document.ts";
import { extractDocument } from "./extract.ts";

export interface ReadingJob {
  file: DocumentFile;
  limits: { memoryBytes: number; seconds: number };
}

/**
 * A thread of its own, since a parser holds the main one. It watches the whole process, as V8's
 * limit leaves out the buffers that files unpack into, and ends one whose parent has died.
 */
const WATCHDOG = `
  const { memoryBytes, seconds } = require("node:worker_threads").workerData;
  setInterval(() => {
    const isOver = process.memoryUsage.rss() > memoryBytes || process.uptime() > seconds * 2;
    if (isOver) process.kill(process.pid, "SIGKILL");
  }, 10);
`;

async function read({ file, limits }: ReadingJob): Promise<Document | { refusal: string }> {
  new Worker(WATCHDOG, { eval: true, workerData: limits });
  try {
    return await extractDocument(file);
  } catch (error) {
    if (error instanceof UnreadableDocument) return { refusal: error.message };
    throw error;
  }
}

// PDF.js leaves promises of a damaged file rejected, beside the one that reports it.
process.on("unhandledRejection", () => undefined);
process.once("message", (job: ReadingJob) => {
  void read(job).then((outcome) => process.send?.(outcome));
});
