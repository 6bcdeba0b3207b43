import {
  DOCUMENT_KINDS,
  DOCUMENT_TYPES,
  documentKindOf,
} from "@tripmate/contracts/api/document-types";
import iconv from "iconv-lite";
import PostalMime, { type Address, type Attachment, type Email } from "postal-mime";
import { UnreadableDocument, type Document, type DocumentFile } from "../document.ts";
import { textOfHtml } from "./html.ts";

type Extract = (file: DocumentFile) => Promise<Document>;

const ENCRYPTED = /^multipart\/encrypted|^application\/(x-)?pkcs7-mime(?!.*signed-data)/i;
const SIGNATURE = /^application\/(x-)?(pkcs7|pgp)-signature$/;

/** Node 20's TextDecoder, which the parser uses, gives controls for Windows-1252's € and quotes. */
const mendWindows1252 = (text: string) =>
  text.replaceAll(/[\x80-\x9f]/g, (control) =>
    iconv.decode(Buffer.from(control, "latin1"), "windows-1252"),
  );

const [LF, CR] = [0x0a, 0x0d];

/** With carriage returns alone, the parser would take the whole mail for its first header. */
const withLineFeeds = (bytes: Uint8Array) =>
  bytes.includes(LF) ? bytes : bytes.map((byte) => (byte === CR ? LF : byte));

const headerOf = (mail: Email, name: string) => mail.headers.find(({ key }) => key === name)?.value;

function describeAddress({ name, address, group }: Address): string {
  if (group) return group.map(describeAddress).join(", ") || name;
  return name && address ? `${name} <${address}>` : name || address;
}

function headingOf(mail: Email): string {
  const fields = {
    From: mail.from && describeAddress(mail.from),
    To: mail.to?.map(describeAddress).join(", "),
    Cc: mail.cc?.map(describeAddress).join(", "),
    // As written, since the sender's zone says which day "tomorrow" is.
    Date: headerOf(mail, "date"),
    Subject: mail.subject,
  };
  return Object.entries(fields)
    .flatMap(([name, value]) => (value ? `${name}: ${value}` : []))
    .join("\n");
}

/** A logo or a signature, which nobody would miss. */
function isDecoration({ mimeType, related, contentId, disposition }: Attachment): boolean {
  const isShownInBody = related === true || (contentId !== undefined && disposition === "inline");
  return SIGNATURE.test(mimeType) || (mimeType.startsWith("image/") && isShownInBody);
}

/** One that cannot be read is named, and the rest of the mail still counts. */
async function readAttachment(attachment: Attachment, extract: Extract): Promise<Document> {
  const { filename, mimeType, content } = attachment;
  const name = filename?.replaceAll(/\s+/g, " ") ?? mimeType;
  const kind =
    documentKindOf(name) ?? DOCUMENT_KINDS.find((each) => DOCUMENT_TYPES[each] === mimeType);
  const bytes = typeof content === "string" ? Buffer.from(content) : new Uint8Array(content);
  try {
    if (mimeType === "text/html" && !kind) {
      const html = await extract({ kind: "txt", bytes });
      return { text: `[Attachment: ${name}]\n${textOfHtml(html.text)}` };
    }
    if (!kind) throw new UnreadableDocument("is of a type that cannot be read.");
    const { text, warnings = [] } = await extract({ kind, bytes });
    return {
      text: `[Attachment: ${name}]\n${text.trimEnd()}`,
      warnings: warnings.map((warning) => `${name}: ${warning}`),
    };
  } catch (error) {
    if (!(error instanceof UnreadableDocument)) throw error;
    const warning = `Its attachment ${name} ${error.message}`;
    return { text: `[Not read] ${warning}`, warnings: [warning] };
  }
}

export async function readMail(bytes: Uint8Array, extract: Extract): Promise<Document> {
  const mail = await PostalMime.parse(withLineFeeds(bytes));
  const heading = headingOf(mail);
  if (!heading) throw new UnreadableDocument("is not an email: it has no sender, date or subject.");
  if (ENCRYPTED.test(headerOf(mail, "content-type") ?? "")) {
    throw new UnreadableDocument("is encrypted. Attach a decrypted copy.");
  }

  // The HTML comes first: a confirmation's plain part is often just "view this in a browser".
  const body = textOfHtml(mail.html ?? "") || mail.text?.trim();
  const attached: Document[] = [];
  for (const attachment of mail.attachments.filter((each) => !isDecoration(each))) {
    attached.push(await readAttachment(attachment, extract));
  }
  const parts = [heading, body, ...attached.map(({ text }) => text)];
  const warnings = attached.flatMap((document) => document.warnings ?? []);
  return {
    text: mendWindows1252(parts.filter(Boolean).join("\n\n")),
    ...(warnings.length > 0 && { warnings }),
  };
}
