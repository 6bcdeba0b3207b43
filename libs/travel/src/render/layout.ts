import type { Plan, PlanBudget, PlanDay } from "@tripmate/contracts";
import { formatDate } from "../calendar.ts";
import { formatMoney } from "../money.ts";
import { legLine, stayLine, withPrices } from "./choice-lines.ts";
import { dayLines } from "./day-lines.ts";
import type { Block, Line, PlanDocument, Section } from "./document.ts";
import { headingsFor, type Heading } from "./headings.ts";
import { costName, type Wording, wordingFor } from "./labels.ts";
import { gatewayLine, sectionLines, weatherLine } from "./lines.ts";
import { inPlainWords } from "./old-words.ts";
import {
  concernLine,
  failuresBesideShortfalls,
  shortfallsOf,
  uncheckedOf,
} from "./requirements.ts";
import { sourceLines } from "./sources.ts";
import { emissionsSentence, leftOutSentence, totalName } from "./totals.ts";

const list = (lines: Line[]): Block[] => (lines.length > 0 ? [{ kind: "list", lines }] : []);
const sentences = (texts: string[]): Block[] => list(texts.map((text) => ({ text })));
const paragraph = (text: string | null): Block[] => (text ? [{ kind: "paragraph", text }] : []);

function section(heading: string, blocks: Block[], tone: Section["tone"] = "plain"): Section {
  return { heading, tone, blocks };
}

function dayBlocks(day: PlanDay, wording: Wording): Block[] {
  const date = day.date && formatDate(day.date, wording.locale);
  const place = day.title ? `${day.place}: ${day.title}` : day.place;
  return [
    { kind: "subheading", text: [wording.day(day.day), date, place].filter(Boolean).join(" · ") },
    ...(day.notes ?? []).map((text): Block => ({ kind: "aside", text })),
    ...list(dayLines(day, wording)),
  ];
}

function budgetBlocks(budget: PlanBudget, wording: Wording): Block[] {
  const heading = headingsFor(wording.locale);
  const money = (amount: number): string => formatMoney(amount, budget.currency);
  const nameOf = (category: string): string => costName(category, wording);
  const table: Block = {
    kind: "table",
    head: [heading("item"), heading("basis"), heading("amount")],
    rows: budget.items.map((item) => [nameOf(item.category), item.basis, money(item.amount)]),
    foot: [
      [totalName(budget, wording), "", money(budget.total)],
      ...(budget.limit === null ? [] : [[heading("limit"), "", money(budget.limit)]]),
    ],
  };
  return [table, ...paragraph(leftOutSentence(budget, wording))];
}

/**
 * Puts what is wrong first, and leaves out every section with nothing to say. `renamed` gives
 * some sections another name.
 */
export function layOut(stored: Plan, renamed: Partial<Record<Heading, string>> = {}): PlanDocument {
  const plan = inPlainWords(stored);
  const wording = wordingFor(plan.language);
  const headingOf = headingsFor(plan.language);
  const heading = (name: Heading) => renamed[name] ?? headingOf(name);
  const summary = plan.summary.split("\n\n").filter((text) => text.trim() !== "");
  const shortfalls = shortfallsOf(plan).map((concern) => concernLine(concern, wording));
  const failures = failuresBesideShortfalls(plan).map(({ detail }) => detail);
  // Their heading says what a lead would.
  const unchecked = uncheckedOf(plan).map((concern) => ({
    ...concernLine(concern, wording),
    lead: undefined,
  }));
  const legs = plan.flights.map((leg) => ({
    ...withPrices(legLine(leg, wording), leg, wording),
    lead: plan.kind === "itinerary" ? wording.day(leg.day) : undefined,
  }));
  const travel = [
    ...list([...(plan.gateways ?? []).map(gatewayLine), ...legs]),
    ...paragraph(emissionsSentence(plan.co2e_kg, wording)),
  ];
  const stays = plan.stays.map((stay) => withPrices(stayLine(stay, wording), stay, wording));
  const days = plan.days.flatMap((day) => dayBlocks(day, wording));

  const added = (plan.sections ?? []).map((own): Section => ({
    heading: own.title,
    tone: "plain",
    blocks: list(sectionLines(own, wording)),
  }));

  const sections = [
    section(heading("shortfalls"), list(shortfalls), "warning"),
    section(heading("summary"), summary.flatMap(paragraph)),
    section(heading("failedChecks"), sentences(failures), "warning"),
    section(wording.label("unchecked"), list(unchecked)),
    section(heading("changes"), sentences(plan.changes)),
    section(heading("flights"), travel),
    section(wording.label("stays"), list(stays)),
    section(heading("weather"), list(plan.weather.map((report) => weatherLine(report, wording)))),
    section(heading("itinerary"), days),
    ...added,
    section(heading("budget"), plan.budget ? budgetBlocks(plan.budget, wording) : []),
    section(heading("recommendations"), sentences(plan.recommendations)),
    section(heading("assumptions"), sentences(plan.assumptions)),
    section(heading("gaps"), sentences(plan.gaps)),
    section(heading("sources"), list(sourceLines(plan, wording)), "small"),
  ];
  return {
    title: plan.title,
    mark: plan.amended ? heading("amended") : null,
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}
