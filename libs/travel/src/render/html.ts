// The traveller's plan as a page, in its tenant's branding.
import type { Branding, Plan } from "@tripmate/contracts";
import { badge, escape, isolated, renderSection } from "./html-blocks.ts";
import { PAGE_STYLE, sheetStyle } from "./html-style.ts";
import { travellersLabels } from "./traveller-labels.ts";
import { layOutForTraveller } from "./traveller.ts";

export interface SheetOptions {
  branding?: Branding;
  /** Marks a plan that has not been approved. */
  isDraft?: boolean;
  /** Where the page offers its calendar: a path, and the query that opens it. */
  calendar?: { path: string; query: Record<string, string> };
}

/** What a page shows, for a document of its own or for a shadow root. */
export interface Sheet {
  title: string;
  style: string;
  markup: string;
}

/** The page loads nothing and runs nothing. Its logo is inside it. */
export const PAGE_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; base-uri 'none'";

const directionOf = (language: string) =>
  /^(ar|ckb|fa|he|iw|ps|sd|ug|ur|yi)([-_]|$)/i.test(language) ? "rtl" : "ltr";

function masthead(branding: Branding | undefined): string {
  const { name, colour, logo } = branding ?? {};
  if (!name && !colour && !logo) return "";
  const picture = logo ? `<img src="${escape(logo.data_url)}" alt="">` : "";
  return `<header class="masthead">${picture}${name ? `<strong>${isolated(name)}</strong>` : ""}</header>`;
}

/** A plan without dates asks for its first day. */
function calendarOffer(plan: Plan, calendar: SheetOptions["calendar"]): string {
  const [firstDay] = plan.days;
  if (!calendar || !firstDay) return "";
  const label = travellersLabels(plan.language);
  const fields = Object.entries(calendar.query).map(
    ([name, value]) => `<input type="hidden" name="${escape(name)}" value="${escape(value)}">`,
  );
  const start = `<label>${label("firstDay")} <input type="date" name="start_date" required></label>`;
  return `<form class="offer" action="${escape(calendar.path)}">
${fields.join("")}${firstDay.date ? "" : start}<button>${label("addToCalendar")}</button>
</form>`;
}

export function renderSheet(plan: Plan, { branding, isDraft, calendar }: SheetOptions = {}): Sheet {
  const { title, sections } = layOutForTraveller(plan);
  const label = travellersLabels(plan.language);
  const caveat = `<p class="caveat">${isolated(label("nothingBooked"))}</p>`;
  return {
    title: branding?.name ? `${title} · ${branding.name}` : title,
    style: sheetStyle(branding?.colour ?? null),
    markup: `<div class="sheet" lang="${escape(plan.language)}" dir="${directionOf(plan.language)}">
${masthead(branding)}
<div class="content">
<h1>${isolated(title)}${isDraft ? badge(label("draft")) : ""}</h1>
${plan.kind === "itinerary" ? caveat : ""}
${calendarOffer(plan, calendar)}
${sections.map(renderSection).join("\n")}
</div>
</div>`,
  };
}

function pageAround({ title, style, markup }: Sheet, language: string): string {
  return `<!doctype html>
<html lang="${escape(language)}" dir="${directionOf(language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta name="robots" content="noindex, nofollow">
<meta http-equiv="Content-Security-Policy" content="${PAGE_POLICY}">
<title>${escape(title)}</title>
<style>${style}${PAGE_STYLE}</style>
</head>
<body>
<main>
${markup}
</main>
</body>
</html>
`;
}

/** One printable page, which also works when it is saved to a file. */
export function renderHtml(plan: Plan, options: SheetOptions = {}): string {
  return pageAround(renderSheet(plan, options), plan.language);
}

/** A plain page that says why there is no plan to show. */
export function renderNotice(title: string, advice: string): string {
  const content = `<h1>${escape(title)}</h1>\n<p>${escape(advice)}</p>`;
  const markup = `<div class="sheet"><div class="content">${content}</div></div>`;
  return pageAround({ title, style: sheetStyle(null), markup }, "en");
}
