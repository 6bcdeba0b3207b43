import { readAttachment, type ThreadEngine } from "@tripmate/threads";
import { z } from "zod";
import { defineTool, failed, type AssistantTool } from "./tool.ts";

export const READ_DOCUMENT = "read_document";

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

export function readDocumentTool(engine: ThreadEngine, pageLength: number): AssistantTool {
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
      const pages = pagesOf(text, pageLength);
      const content = pages[page - 1];
      if (content === undefined) return failed(`The document has ${pages.length} pages.`);
      return { text: `Page ${page} of ${pages.length}:\n${content}` };
    },
  });
}
