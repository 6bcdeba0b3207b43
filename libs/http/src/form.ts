import type { Request } from "express";
import qs from "qs";
import { HttpProblem } from "./problem.ts";

const LATIN_1 = /charset="?(iso-8859-1|latin1|windows-1252)/i;
const JSON_START = /^\s*[[{"]/;

/** `curl -d` labels every body as a form, so the label alone does not tell. */
export const isForm = (request: Request, text: string) =>
  Boolean(request.is(["urlencoded", "multipart/form-data"])) && !JSON_START.test(text);

/** A form's fields. One that is given twice becomes a list, which no field accepts. */
export async function readForm(request: Request, text: string): Promise<unknown> {
  const type = request.headers["content-type"] ?? "";
  if (request.is("urlencoded")) {
    return qs.parse(text, { depth: 0, charset: LATIN_1.test(type) ? "iso-8859-1" : "utf-8" });
  }
  const body = new Response(text, { headers: { "content-type": type } });
  // oxlint-disable-next-line typescript/no-deprecated -- It holds the body in memory, which is small.
  const form = await body.formData().catch(() => {
    throw new HttpProblem(400, "invalid_request", "body: is not a valid multipart form");
  });
  const fields = [...new Set(form.keys())].map((name) => {
    const values = form.getAll(name);
    return [name, values.length > 1 ? values : values[0]];
  });
  return Object.fromEntries(fields);
}
