import type { Coordinates, TravelStyle } from "@tripmate/contracts";
import wtf from "wtf_wikipedia";
import { z } from "zod";
import { readCoordinates } from "./links.ts";
import { expandCurrencies } from "./price.ts";
import { plainText, webLink } from "./text.ts";

const LONGEST_NAME = 100;
const LONGEST_NOTE = 240;
/** A listing's `url` field, when an editor has marked it with `{{dead link}}`. */
const DEAD_LINK = /\burl ?=[^|{}]{0,400}\{\{dead link[^{}]{0,60}\}\}/gi;
/** What happens on a few days a year cannot be planned for any day. */
const OCCASIONAL = /event|festival|holiday/i;

const field = z.string().catch("");
const Template = z.object({
  template: field,
  type: field,
  name: field,
  alt: field,
  url: field,
  lat: field,
  long: field,
  price: field,
  content: field,
  image: field,
  wikidata: field,
  wikipedia: field,
});
const Kind = z.enum(["see", "do", "sleep"]);

export interface Listing {
  kind: z.infer<typeof Kind>;
  name: string;
  otherNames: string[];
  /** The nearest heading above it, such as "Museums". */
  heading: string;
  note: string | null;
  at: Coordinates | null;
  url: string | null;
  priceText: string;
  style: TravelStyle | null;
  /** How many of an encyclopedia entry, a data item and a picture it has. */
  references: number;
}

interface ParsedPage {
  listings: Listing[];
  safety: string | null;
}

export function parsePage(wikitext: string): ParsedPage {
  const sections = wtf(expandCurrencies(wikitext).replace(DEAD_LINK, "url=")).sections();
  const listings: Listing[] = [];
  const trail: string[] = [];
  for (const section of sections) {
    trail.splice(section.indentation(), Infinity, section.title());
    if (trail.some((heading) => OCCASIONAL.test(heading))) continue;
    for (const template of section.templates() as wtf.Template[]) {
      const listing = readListing(Template.parse(template.json()), trail);
      if (listing) listings.push(listing);
    }
  }
  const safety = sections.find((section) => /^stay safe$/i.test(section.title()));
  const [advice = ""] = safety?.text({}).trim().split("\n") ?? [];
  return { listings, safety: plainText(advice, LONGEST_NOTE) || null };
}

function readListing(fields: z.output<typeof Template>, trail: string[]): Listing | undefined {
  const type = fields.template === "listing" ? fields.type || trail[0] : fields.template;
  const kind = Kind.safeParse(type?.toLowerCase()).data;
  const name = plainText(fields.name, LONGEST_NAME);
  if (kind === undefined || !/[\p{L}\p{N}]/u.test(name)) return undefined;
  const otherNames = [fields.alt, fields.wikipedia, name].flatMap((other) =>
    other.split(/[(),]/, 1),
  );
  return {
    kind,
    name,
    otherNames: otherNames.map((other) => plainText(other, LONGEST_NAME)).filter(Boolean),
    heading: trail.at(-1) ?? "",
    note: plainText(fields.content, LONGEST_NOTE) || null,
    at: readCoordinates(fields.lat, fields.long),
    url: webLink(fields.url),
    priceText: plainText(fields.price, LONGEST_NOTE),
    style: styleUnder(trail.join(" ")),
    references: [fields.wikipedia, fields.wikidata, fields.image].filter(Boolean).length,
  };
}

function styleUnder(headings: string): TravelStyle | null {
  if (/budget|hostel|camping/i.test(headings)) return "budget";
  if (/mid.?range/i.test(headings)) return "mid-range";
  return /splurge|luxury/i.test(headings) ? "luxury" : null;
}
