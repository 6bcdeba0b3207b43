// One file, sent as the whole body or as a part of a multipart form.
import { promisify } from "node:util";
import express, { type Request, type RequestHandler, type Response } from "express";
import { z } from "zod";
import { HttpProblem } from "./problem.ts";

export interface Upload {
  /** The query's `name`, or else the one that a form gives the file. */
  name: string | undefined;
  bytes: Buffer;
}

/** A file sent whole may be labelled a form by mistake, but then it has no boundary. */
const MULTIPART = /^multipart\/form-data\s*;.*\bboundary=/i;
const MOST_PARTS = 20;
const LONGEST_NAME_SHOWN = 120;

const Named = z.object({ name: z.string() });
const TooLarge = z.object({ type: z.literal("entity.too.large") });

const shown = (name: string | undefined) => name?.slice(0, LONGEST_NAME_SHOWN) ?? "The file";

function tooLarge(name: string | undefined, limit: number): HttpProblem {
  const detail = `${shown(name)} is over the limit of ${limit / 1024 / 1024} MB.`;
  return new HttpProblem(413, "body_too_large", detail);
}

const badForm = (why: string) => new HttpProblem(400, "invalid_request", `body: ${why}`);

interface FilePart {
  name: string | undefined;
  chunks: Buffer[];
  isCut: boolean;
}

/** Only the first file's bytes are kept. It ends at once with a file that passes the limit. */
async function readFileParts(request: Request, limit: number): Promise<FilePart[]> {
  const { default: busboy } = await import("busboy");
  const files: FilePart[] = [];
  return new Promise((resolve, reject) => {
    const form = busboy({
      headers: request.headers,
      defParamCharset: "utf8",
      // It counts a file that reaches the limit as cut.
      limits: { fileSize: limit + 1, fieldSize: 1024, parts: MOST_PARTS },
    });
    form.on("file", (_field, content, { filename }) => {
      const file: FilePart = { name: filename, chunks: [], isCut: false };
      const isFirst = files.push(file) === 1;
      content.on("data", (chunk: Buffer) => isFirst && file.chunks.push(chunk));
      content.on("limit", () => {
        file.isCut = true;
        request.unpipe().resume();
        resolve(files);
      });
      content.on("error", reject);
    });
    form.on("error", reject);
    form.on("partsLimit", () => reject(new Error("Too many parts")));
    form.on("close", () => resolve(files));
    request.on("error", reject).pipe(form);
  });
}

async function readForm(request: Request, limit: number, given?: string): Promise<Upload> {
  const files = await readFileParts(request, limit).catch(() => {
    request.unpipe().resume();
    throw badForm(`is not a whole multipart form of under ${MOST_PARTS} parts`);
  });
  const [file, ...others] = files;
  if (!file) throw badForm("has no file. Send one, as curl -F file=@NAME does");
  if (others.length > 0) {
    const names = files.map(({ name }) => shown(name)).join(", ");
    throw badForm(`has several files (${names}). Send one in each request`);
  }
  const name = given ?? file.name;
  if (file.isCut) throw tooLarge(name, limit);
  return { name, bytes: Buffer.concat(file.chunks) };
}

export function uploadReader(limit: number) {
  const parser: RequestHandler = express.raw({ limit, type: () => true });
  const readWhole = promisify(parser);
  return async (request: Request, response: Response): Promise<Upload> => {
    const name = Named.safeParse(request.query).data?.name;
    if (MULTIPART.test(request.headers["content-type"] ?? "")) {
      return readForm(request, limit, name);
    }
    await readWhole(request, response).catch((error: unknown) => {
      throw TooLarge.safeParse(error).success ? tooLarge(name, limit) : error;
    });
    return { name, bytes: Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0) };
  };
}
