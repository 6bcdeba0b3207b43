import { estimateTokens } from "@tripmate/models";
import { readAttachment, type Call, type ThreadEngine } from "@tripmate/threads";
import { z } from "zod";
import { argumentsOf } from "../calls.ts";
import { defineTool, failed, type AssistantTool } from "./tool.ts";

export const READ_DOCUMENT = "read_document";

/** Of the model's context. A page must fit beside the main tools, the question and the reply. */
const PAGE_SHARE = 0.3;
const LONGEST_PAGE = 12_000;
const SAMPLE_LENGTH = 100_000;
const HEADING = /^Page (\d+) of (\d+):/;

const Named = z.object({ name: z.string() });

/** A character of prose costs a third of a token, a digit one, and one of Japanese over two. */
function pageLengthFor(text: string, contextTokens: number): number {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const charactersPerToken = sample.length / Math.max(estimateTokens(sample), 1);
  const length = Math.floor(contextTokens * PAGE_SHARE * charactersPerToken);
  return Math.min(length, LONGEST_PAGE);
}

/** Where the page that begins at `start` ends: after a whole line, unless lines are very long. */
function pageEnd(text: string, start: number, length: number): number {
  const limit = start + length;
  if (limit >= text.length) return text.length;
  const lineEnd = text.slice(start, limit).lastIndexOf("\n") + 1;
  if (lineEnd > length / 2) return start + lineEnd;
  const splitsCharacter = (text.codePointAt(limit - 1) ?? 0) > 0xffff;
  return splitsCharacter ? limit - 1 : limit;
}

export function pagesOf(text: string, length: number): string[] {
  const pages: string[] = [];
  for (let start = 0; start < text.length; start += pages.at(-1)?.length ?? 0) {
    pages.push(text.slice(start, pageEnd(text, start, length)));
  }
  return pages;
}

/** Undefined unless the call has read a page. */
export function pageReadBy(call: Call) {
  if (call.name !== READ_DOCUMENT) return undefined;
  const [, number, count] = HEADING.exec(call.result?.text ?? "") ?? [];
  const name = Named.safeParse(argumentsOf(call.arguments)).data?.name.normalize();
  return name && number ? { name, number: Number(number), count: Number(count) } : undefined;
}

export function readDocumentTool(engine: ThreadEngine, contextTokens: number): AssistantTool {
  return defineTool({
    name: READ_DOCUMENT,
    description: "Read one page of an attached document.",
    input: z.object({ name: z.string(), page: z.coerce.number().int().min(1).default(1) }),
    async run({ name, page }, { step: { run } }) {
      const text = await readAttachment(engine, run.id, name.normalize());
      if (text === null) {
        const names = run.meta.attachments.map((attachment) => attachment.name);
        return failed(`There is no such document. Attached: ${JSON.stringify(names)}`);
      }
      const pages = pagesOf(text, pageLengthFor(text, contextTokens));
      const content = pages[page - 1];
      if (content === undefined) return failed(`The document has ${pages.length} pages.`);
      return { text: `Page ${page} of ${pages.length}:\n${content}` };
    },
  });
}
