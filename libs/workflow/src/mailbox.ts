// Reading a person's name as a mail address.
import { domainToASCII } from "node:url";

export interface Mailbox {
  name: string;
  /** The domain in it is `domain`, so that what is checked is what is sent. */
  address: string;
  /** In lower case and ASCII. */
  domain: string;
}

/** "Ana <address>", "Ana (address)", "address (Ana)" and the address alone. */
const FORMS = [
  /^(?<name>[^<>]*)<(?<address>[^<>]+)>$/,
  /^(?<name>[^()]*)\((?<address>[^()]+@[^()]+)\)$/,
  /^(?<address>\S+) *\((?<name>[^()]*)\)$/,
  /^(?<address>.+)$/,
];

/** No quotes, and no % or !, by which a server could be told to pass the mail on elsewhere. */
const LOCAL_PART = /^[\p{L}\p{M}\p{N}_'+&#-]+(\.[\p{L}\p{M}\p{N}_'+&#-]+)*$/u;
const LONGEST_LOCAL_PART = 64;

/** Null unless it is a domain's name. */
export function parseDomain(written: string): string | null {
  if (!/^[\p{L}\p{M}\p{N}.-]+$/u.test(written)) return null;
  const domain = domainToASCII(written).replace(/\.$/, "");
  return /^([a-z\d-]+\.)*[a-z][a-z\d-]*$/.test(domain) ? domain : null;
}

/** Null unless the text names exactly one mailbox, on one line. */
export function parseMailbox(written: string): Mailbox | null {
  // Copying from an address book brings invisible marks and a separator along.
  const text = written
    .normalize("NFC")
    .replaceAll(/\p{Cf}/gu, "")
    .trim()
    .replace(/[,;]$/, "");
  if (/[\p{Cc}\p{Zl}\p{Zp}]/u.test(text)) return null;
  const parts = FORMS.map((form) => form.exec(text)?.groups).find(Boolean);
  const address = (parts?.["address"] ?? "").trim().replace(/^mailto:/i, "");
  const name = (parts?.["name"] ?? "").trim().replace(/^(["'])(.*)\1$/, "$2");
  if (name.includes("@") && name.toLowerCase() !== address.toLowerCase()) return null;

  const [local = "", writtenDomain = "", ...more] = address.split("@");
  const domain = parseDomain(writtenDomain);
  const isLocalPart = local.length <= LONGEST_LOCAL_PART && LOCAL_PART.test(local);
  if (!domain || !isLocalPart || more.length > 0) return null;
  return { name, address: `${local}@${domain}`, domain };
}
