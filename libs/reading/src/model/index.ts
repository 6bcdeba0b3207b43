// The model marks the words and says what they are. Code verifies each mark, and substitutes nothing.
import { UnreadableReply, type Model } from "@tripmate/models";
import type { Span } from "@tripmate/travel/parse/text";
import type { ReadingTools } from "../places/atlas.ts";
import { reportLeftovers, unknownWords } from "../rules/leftovers.ts";
import { NEGATIONS } from "../rules/words.ts";
import { Sheet, type Clause, type Word } from "../sheet.ts";
import { unread, type ReaderResult, type Setting, type Statement } from "../statement.ts";
import { Evidence, Unfounded } from "./evidence.ts";
import { claimsOf } from "./marks.ts";
import { checkMention, isPartyKind, PARTY_KINDS, partyOf, type Mention } from "./party.ts";
import { PlaceFinder } from "./places.ts";
import { readingQuestion, type Mark, type Reply } from "./question.ts";
import { withSpans } from "./quotes.ts";

const MOST_PROBLEMS_TOLD = 6;
const LONGEST_QUOTE = 120;
const LANGUAGES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
const COMMON_TAGS = "ar bn de es fr hi id it ja ko nl pl pt ru sv th tr uk vi zh".split(" ");
const MOST_STRAY_WORDS = 2;
const PASSED_OVER = "The planner passed over these words.";
/** People and stops come first, since other marks are read in their light. */
const FIRST_KINDS = [...PARTY_KINDS, "stop", "only_stop"];

/** A model may answer "French" or "fr_FR" where a tag was asked for. */
function languageTag(answer: string): string {
  const written = answer.trim().toLowerCase();
  const tag = /^([a-z]{2,3})(?:[-_][a-z]{2,4})?$/.exec(written)?.[1];
  if (tag && LANGUAGES.of(tag)) return tag;
  return COMMON_TAGS.find((code) => LANGUAGES.of(code)?.toLowerCase() === written) ?? "en";
}

/** A clause with no mark is passed over. So, in one that has marks, are a figure, a name or a denial. */
function passedOver(language: string) {
  const isEnglish = language === "en";
  function isWeighty({ lower, capital, opens }: Word): boolean {
    const isName = capital && !opens;
    return /\d/.test(lower) || (isEnglish && (isName || NEGATIONS.has(lower)));
  }
  return (sheet: Sheet, clause: Clause): Word[] => {
    const unknown = isEnglish
      ? unknownWords(sheet, clause)
      : clause.words.filter((word) => sheet.isFree(word));
    const areMany = isEnglish && unknown.length > MOST_STRAY_WORDS;
    return sheet.isFree(clause) || areMany || unknown.some(isWeighty) ? unknown : [];
  };
}

function notInText({ quote }: Mark): Statement {
  return {
    ...unread("The planner quoted these words, which are not in the text."),
    quote: Array.from(quote).slice(0, LONGEST_QUOTE).join(""),
    offset: null,
  };
}

async function verify(text: string, reply: Reply, setting: Setting, tools: ReadingTools) {
  const sheet = new Sheet(text);
  const language = languageTag(reply.language);
  const places = new PlaceFinder(setting, tools);
  const agents = (setting.agents ?? []).map(({ name }) => name);
  const mentions: Mention[] = [];
  const invented: Statement[] = [];

  async function check(mark: Mark, span: Span): Promise<void> {
    const evidence = new Evidence(sheet.slice(span), language);
    sheet.take(span);
    if (isPartyKind(mark.kind)) {
      mentions.push(checkMention(mark.kind, mark.value, span, evidence));
      return;
    }
    const travellers = partyOf(mentions)?.travellers ?? setting.draft?.brief.travellers ?? 1;
    const checking = {
      evidence,
      places,
      text: sheet.text,
      today: setting.today,
      travellers,
      agents,
    };
    const claims = await claimsOf(mark, checking);
    const { doubt } = evidence;
    sheet.state(doubt ? claims.map((claim) => ({ ...claim, doubt })) : claims, span);
  }

  const priority = ({ kind }: Mark) => Number(FIRST_KINDS.includes(kind));
  const marks = withSpans(sheet.text, reply.marks).sort((a, b) => priority(b) - priority(a));
  for (const { span, ...mark } of marks) {
    if (!span) {
      invented.push(notInText(mark));
      continue;
    }
    await check(mark, span).catch((error: unknown) => {
      if (!(error instanceof Unfounded)) throw error;
      sheet.state(unread(error.message, isPartyKind(mark.kind) ? "party" : mark.kind), span);
    });
  }
  const party = partyOf(mentions);
  const [first, ...others] = mentions;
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
): Promise<ReaderResult> {
  async function attempt(problems: string[]): Promise<ReaderResult | null> {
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
    const statement = {
      ...unread("The planner's reply could not be read."),
      quote: text,
      offset: 0,
    };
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
