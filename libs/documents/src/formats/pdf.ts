import { fileURLToPath } from "node:url";
import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { z } from "zod";
import { UnreadableDocument, type Document } from "../document.ts";
import { READING_LIMITS } from "../limits.ts";
import { layOut, type PlacedText } from "./page-layout.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf["getPage"]>>;

/** For Chinese, Japanese and Korean fonts that a file does not embed. The bundler copies them. */
const CHARACTER_MAPS = fileURLToPath(new URL("../assets/cmaps/", import.meta.url));

const Point = z.tuple([z.number(), z.number()]);
const Matrix = z.tuple([z.number(), z.number(), z.number(), z.number(), z.number(), z.number()]);

const FilledField = z.object({
  rect: z.tuple([z.number(), z.number(), z.number(), z.number()]),
  fieldValue: z.union([z.string(), z.array(z.string()).transform((values) => values.join(", "))]),
  checkBox: z.boolean().optional(),
  radioButton: z.boolean().optional(),
  exportValue: z.string().nullish(),
  buttonValue: z.string().nullish(),
});

async function printedText(page: Page): Promise<PlacedText[]> {
  const { Util } = await getResolvedPDFJS();
  const { transform: toScreen } = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();
  return items.flatMap((item) => {
    if (!("str" in item)) return [];
    const [a, b, c, d, x, y] = Matrix.parse(Util.transform(toScreen, item.transform));
    const isLevel = item.dir !== "ttb" && Math.abs(b) < a / 10;
    const { str: text, width, dir } = item;
    return { text, x, y, width, size: Math.hypot(c, d), isLevel, isRightToLeft: dir === "rtl" };
  });
}

function shownIn(field: z.infer<typeof FilledField>): string {
  if (!field.checkBox && !field.radioButton) return field.fieldValue.replaceAll(/\s+/g, " ");
  return field.fieldValue === (field.exportValue ?? field.buttonValue) ? "[x]" : "[ ]";
}

/** What was typed into a form is no part of its page's text. */
async function filledFields(page: Page): Promise<PlacedText[]> {
  const viewport = page.getViewport({ scale: 1 });
  const annotations: unknown[] = await page.getAnnotations();
  return annotations.flatMap((annotation) => {
    const { data: field } = FilledField.safeParse(annotation);
    if (!field) return [];
    const [left, bottom, right, top] = field.rect;
    const size = top - bottom;
    const [x, y] = Point.parse(viewport.convertToViewportPoint(left, bottom + size / 4));
    const text = shownIn(field);
    return { text, x, y, width: right - left, size, isLevel: true, isRightToLeft: false };
  });
}

async function open(bytes: Uint8Array): Promise<Pdf> {
  try {
    const options = { cMapUrl: CHARACTER_MAPS, cMapPacked: true, verbosity: 0 };
    // It takes no Buffer, and keeps what it is given.
    return await getDocumentProxy(new Uint8Array(bytes), options);
  } catch (error) {
    if (error instanceof Error && error.name === "PasswordException") {
      throw new UnreadableDocument("is encrypted. Attach a copy without the password.");
    }
    throw error;
  }
}

export async function readPdf(bytes: Uint8Array): Promise<Document> {
  const pdf = await open(bytes);
  if (pdf.numPages > READING_LIMITS.pdfPages) {
    throw new UnreadableDocument(`has over ${READING_LIMITS.pdfPages} pages.`);
  }
  const pages: string[] = [];
  for (let number = 1; number <= pdf.numPages; number += 1) {
    const page = await pdf.getPage(number);
    pages.push(layOut([...(await printedText(page)), ...(await filledFields(page))]));
    page.cleanup();
  }

  const blank = pages.flatMap((text, at) => (text ? [] : at + 1));
  if (blank.length === pages.length) {
    throw new UnreadableDocument("has no text, and may be a scan. Run OCR on it first.");
  }
  if (pages.length === 1) return { text: pages.join("") };
  const headed = pages.map(
    (text, at) => `[PDF page ${at + 1}]\n${text || "[No text: it is blank, or a scan]"}`,
  );
  const warning = `No text was found on page ${blank.join(", ")}, which may be a scan.`;
  return { text: headed.join("\n\n"), ...(blank.length > 0 && { warnings: [warning] }) };
}
