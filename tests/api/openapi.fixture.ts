import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { z } from "zod";

const Reply = z.object({ content: z.record(z.string(), z.unknown()).default({}) });
const Operation = z.object({ responses: z.record(z.string(), Reply) });
const Document = z.object({ paths: z.record(z.string(), z.record(z.string(), Operation)) });

/** The document leaves objects open for later fields. Today's replies must have none beyond it. */
function closeObjects(_key: string, value: unknown): unknown {
  const isObjectSchema = z.object({ type: z.literal("object"), properties: z.object({}) });
  if (!isObjectSchema.safeParse(value).success) return value;
  return { additionalProperties: false, ...(value as object) };
}

const pointerTo = (parts: string[]) =>
  parts.map((part) => encodeURIComponent(part.replaceAll("/", "~1"))).join("/");

/** Gives a function that says how a reply departs from the OpenAPI document, or null. */
export function createReplyCheck(documentText: string) {
  const { paths } = Document.parse(JSON.parse(documentText));
  const ajv = formats.default(new Ajv2020({ strict: false }));
  ajv.addSchema(JSON.parse(documentText, closeObjects) as object, "api");

  async function faultInBody(response: Response, pointer: string): Promise<string | null> {
    const validate = ajv.getSchema(`api#/${pointer}`);
    if (!validate) return "has no schema";
    return validate(await response.clone().json()) ? null : ajv.errorsText(validate.errors);
  }

  return async (method: string, response: Response): Promise<string | null> => {
    const { pathname } = new URL(response.url);
    const fits = (path: string) => RegExp(`^${path.replace(/\{\w+\}/, "[^/]+")}$`).test(pathname);
    const path = Object.keys(paths).find(fits) ?? "";
    const replies = paths[path]?.[method]?.responses;
    if (!replies) {
      if (response.ok) return "is not a documented operation";
      return faultInBody(response, "components/schemas/Problem");
    }

    const exact = String(response.status);
    const status = exact in replies ? exact : `${exact.charAt(0)}XX`;
    const content = replies[status]?.content;
    if (!content) return `has the undocumented status ${exact}`;
    const [type] = response.headers.get("content-type")?.split(";") ?? [];
    if (!type) return Object.keys(content).length > 0 ? "has no body" : null;
    if (!(type in content)) return `has the undocumented type ${type}`;
    if (!type.endsWith("json")) return null;
    const place = ["paths", path, method, "responses", status, "content", type, "schema"];
    return faultInBody(response, pointerTo(place));
  };
}
