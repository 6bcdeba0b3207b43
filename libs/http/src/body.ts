import { promisify } from "node:util";
import type { Route } from "@tripmate/contracts";
import express, { type Request, type RequestHandler, type Response } from "express";
import { isForm, readForm } from "./form.ts";
import { HttpProblem, parseOrRefuse } from "./problem.ts";

/** Only the content type's charset counts, since `curl -d` labels every body as a form. */
const anyType = () => true;

const textParser: RequestHandler = express.text({ limit: "256kb", type: anyType });
const parseText = promisify(textParser);

async function readText(request: Request, response: Response): Promise<string> {
  await parseText(request, response);
  return typeof request.body === "string" ? request.body : "";
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text || "{}");
  } catch {
    throw new HttpProblem(400, "invalid_json", "body: is not valid JSON");
  }
}

async function readJson(request: Request, response: Response): Promise<unknown> {
  return parseJson(await readText(request, response));
}

async function readJsonOrForm(request: Request, response: Response): Promise<unknown> {
  const text = await readText(request, response);
  return isForm(request, text) ? readForm(request, text) : parseJson(text);
}

type BodyReader = (request: Request, response: Response) => Promise<unknown>;

/** Reads a route's body: checked fields, or nothing. */
export function bodyReaderFor({ body, takesForms }: Route): BodyReader {
  if (!body) return () => Promise.resolve(undefined);
  const read = takesForms ? readJsonOrForm : readJson;
  return async (request, response) => parseOrRefuse(body, (await read(request, response)) ?? {});
}
