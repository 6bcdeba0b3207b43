// The model marks the words and says what they are. Code verifies each mark, and substitutes nothing.
import { UnreadableReply, type Model } from "@tripmate/models";
import type { Span } from "@tripmate/travel/parse/text";
import type { ReadingTools } from "../places/atlas.ts";
import { reportLeftovers, unknownWords } from "../rules/leftovers.ts";
import { NEGATIONS } from "../rules/words.ts";
import { Sheet, type Clause, type Word } from "../sheet.ts";
import { SourceText } from "../source-text.ts";
import { unread, type Reading, type Setting, type Statement } from "../statement.ts";
import { Evidence, Unfounded } from "./evidence.ts";
import { CHECKS, malformed } from "./marks.ts";
import { checkMention, isPartyKind, partyOf, type Mention } from "./party.ts";
import { PlaceFinder } from "./places.ts";
import { readingQuestion, type Mark, type Reply } from "./question.ts";

const MOST_MARKS = 80;
const MOST_PROBLEMS_TOLD = 6;
const LONGEST_QUOTE = 120;
const LANGUAGES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
const PASSED_OVER = "The model passed over these words.";
/** People and stops come first, since other marks are read in their light. */
const FIRST_KINDS = ["party", "adults", "children", "child_ages", "stop", "only_stop"];

/** A model may answer "French" or "fr_FR" where a tag was asked for. */
function languageTag(answer: string): string {
  const written = answer.trim().toLowerCase();
  const tag = /^([a-z]{2,3})(?:[-_][a-z]{2,4})?$/.exec(written)?.[1];
  const common = "ar bn de es fr hi id it ja ko nl pl pt ru sv th tr uk vi zh".split(" ");
  return tag && LANGUAGES.of(tag)
    ? tag
    : (common.find((code) => LANGUAGES.of(code)?.toLowerCase() === written) ?? "en");
}

/** Where a quote stands as whole words: for choice, after the mark before it. */
function findQuote(text: string, quote: string, from: number): Span | undefined {
  const literal = new SourceText(quote).text.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const found = literal
    ? [...text.matchAll(new RegExp(`(?=(${literal.replace(/\s/g, "\\s")}))`, "giu"))]
    : [];
  const splitsAWord = (at: number) =>
    /^(?:\p{sc=Latin}{2}|\d\d)$/u.test(text.slice(Math.max(0, at - 1), at + 1));
  const spans = found
    .map(({ 1: words = "", index }) => ({ start: index, end: index + words.length }))
    .filter(({ start, end }) => !splitsAWord(start) && !splitsAWord(end));
  return spans.find(({ start }) => start >= from) ?? spans.at(-1);
}

function placeMarks(text: string, marks: readonly Mark[]) {
  let from = 0;
  return marks.slice(0, MOST_MARKS).map((mark) => {
    const span = findQuote(text, mark.quote, from);
    from = span?.end ?? from;
    return { ...mark, span };
  });
}

/** A clause with no mark is passed over. So, in one that has marks, are a figure, a name or a denial. */
function passedOver(language: string) {
  return (sheet: Sheet, clause: Clause): Word[] => {
    const unknown =
      language === "en"
        ? unknownWords(sheet, clause)
        : clause.words.filter((word) => sheet.isFree(word));
    if (sheet.isFree(clause)) return unknown;
    const isWeighty = ({ lower, capital, opens }: Word) =>
      /\d/.test(lower) || (language === "en" && ((capital && !opens) || NEGATIONS.has(lower)));
    return unknown.some(isWeighty) || (language === "en" && unknown.length > 2) ? unknown : [];
  };
}

async function verify(text: string, reply: Reply, setting: Setting, tools: ReadingTools) {
  const sheet = new Sheet(text);
  const language = languageTag(reply.language);
  const places = new PlaceFinder(setting, tools);
  const mentions: Mention[] = [];
  const invented: Statement[] = [];

  async function check({ kind, value }: Mark, span: Span): Promise<void> {
    const evidence = new Evidence(sheet.slice(span), language);
    sheet.take(span);
    if (isPartyKind(kind)) return void mentions.push(checkMention(kind, value, span, evidence));
    const travellers = partyOf(mentions)?.travellers ?? setting.draft?.brief.travellers ?? 1;
    const checkKind = Object.entries(CHECKS).find(([name]) => name === kind)?.[1] ?? malformed();
    const claims = [
      await checkKind(value.trim(), {
        evidence,
        places,
        text: sheet.text,
        today: setting.today,
        travellers,
      }),
    ].flat();
    sheet.state(
      claims.map((claim) => ({ ...claim, ...(evidence.doubt && { doubt: evidence.doubt }) })),
      span,
    );
  }

  const isFirst = ({ kind }: Mark) => Number(FIRST_KINDS.includes(kind));
  for (const mark of placeMarks(sheet.text, reply.marks).sort((a, b) => isFirst(b) - isFirst(a))) {
    const { span } = mark;
    if (!span) {
      const quote = Array.from(mark.quote).slice(0, LONGEST_QUOTE).join("");
      invented.push({
        ...unread("The model quoted these words, which are not in the text."),
        quote,
        offset: null,
      });
      continue;
    }
    await check(mark, span).catch((error: unknown) => {
      if (!(error instanceof Unfounded)) throw error;
      sheet.state(unread(error.message, isPartyKind(mark.kind) ? "party" : mark.kind), span);
    });
  }
  const [party, first, ...others] = [partyOf(mentions), ...mentions];
  if (party && first) sheet.state(party, first, ...others);
  reportLeftovers(sheet, PASSED_OVER, passedOver(language));
  return { statements: [...sheet.statements(), ...invented], language };
}

function problemsIn(statements: readonly Statement[]): string[] {
  return statements.flatMap((one) =>
    one.kind === "other" && !one.name
      ? [`"${one.quote.slice(0, LONGEST_QUOTE)}": ${one.reason}`]
      : [],
  );
}

/** One call, and one more if a mark fails. Whatever fails in the better reply is reported as unread. */
export async function readByModel(
  text: string,
  setting: Setting,
  tools: ReadingTools,
  model: Model,
): Promise<Reading> {
  async function attempt(problems: string[]): Promise<Reading | null> {
    const reply = await model
      .ask(readingQuestion(text, setting, problems))
      .catch((error: unknown) => {
        if (error instanceof UnreadableReply) return null;
        throw error;
      });
    if (!reply) return null;
    const selection = { agents: reply.selected_agents ?? [], reasoning: reply.reasoning ?? "" };
    return {
      ...(await verify(text, reply, setting, tools)),
      wantsTrip: reply.kind !== "answer",
      wholeTrip: true,
      selection,
    };
  }

  const first = await attempt([]);
  if (!first) {
    const statement = { ...unread("The model's reply could not be read."), quote: text, offset: 0 };
    return {
      statements: [statement],
      language: "en",
      wantsTrip: true,
      wholeTrip: true,
      selection: null,
    };
  }
  const problems = problemsIn(first.statements);
  const second = problems.length > 0 ? await attempt(problems.slice(0, MOST_PROBLEMS_TOLD)) : null;
  return second && problemsIn(second.statements).length < problems.length ? second : first;
}
