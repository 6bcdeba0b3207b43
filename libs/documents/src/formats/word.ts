import { strFromU8, unzipSync } from "fflate";
import { compile } from "html-to-text";
import mammoth from "mammoth";
import type { Document } from "../document.ts";
import { textOfHtml } from "./html.ts";
import { checkOfficeFile } from "./office.ts";

const MARGIN_PART = /^word\/(header|footer)\d*\.xml$/;

const textOfPart = compile({
  wordwrap: false,
  baseElements: { selectors: ["w\\:hdr", "w\\:ftr"] },
  selectors: [
    { selector: "w\\:p", format: "block", options: { leadingLineBreaks: 1 } },
    { selector: "w\\:tab", format: "inlineSurround", options: { prefix: " " } },
    ...["w\\:instrtext", "w\\:deltext", "wp\\:posoffset", "wp\\:align", "mc\\:fallback"].map(
      (selector) => ({ selector, format: "skip" }),
    ),
  ],
});

/** Mammoth leaves out headers and footers, where a booking's reference often stands. */
function marginsOf(bytes: Uint8Array): string[] {
  const parts = unzipSync(bytes, { filter: ({ name }) => MARGIN_PART.test(name) });
  const texts = Object.values(parts).map((xml) => textOfPart(strFromU8(xml)).trim());
  return [...new Set(texts)].filter(Boolean).map((text) => `[Header or footer] ${text}`);
}

export async function readWordDocument(bytes: Uint8Array): Promise<Document> {
  checkOfficeFile(bytes, "docx");
  const { value: html } = await mammoth.convertToHtml(
    { buffer: Buffer.from(bytes) },
    { convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: "" })) },
  );
  return { text: [textOfHtml(html), ...marginsOf(bytes)].filter(Boolean).join("\n\n") };
}
