// The pages that a turn has read: which of them the prompt holds, and what the user is told of that.
import { estimateTokens, type ConversationMessage } from "@tripmate/models";
import { callsIn, type Call, type Round } from "@tripmate/threads";
import { fitHistory, tokensOf, type Exchange } from "./history.ts";
import { pageReadBy } from "./tools/read-document.ts";

const LEFT_OUT = "[This page no longer fits beside the later ones. Do not read it again.]";
const MARKDOWN_MARKS = /[\\[\]<>*_`~&]/g;

function without(pages: Call[], { question, rounds }: Exchange): Exchange {
  const leaveOut = (call: Call): Call =>
    call.result && pages.includes(call)
      ? { ...call, result: { ...call.result, text: LEFT_OUT } }
      : call;
  return {
    question,
    rounds: rounds.map((round) => ({ ...round, calls: round.calls.map(leaveOut) })),
  };
}

/**
 * Earlier pages give way to later ones. Shortened alike, as other results are, the end of a page
 * would never be seen. The newest stays in any case.
 */
export function fitPages(exchange: Exchange, room: number): { fitted: Exchange; allFit: boolean } {
  const pages = callsIn(exchange.rounds).filter((call) => pageReadBy(call));
  if (pages.length === 0) return { fitted: exchange, allFit: true };

  let left = room - tokensOf(fitHistory([], without(pages, exchange), room) ?? []);
  const lastWithoutRoom = pages.findLastIndex(({ result }) => {
    left -= estimateTokens(result?.text ?? "");
    return left < 0;
  });
  const leftOut = pages.slice(0, Math.min(lastWithoutRoom + 1, pages.length - 1));
  return { fitted: without(leftOut, exchange), allFit: lastWithoutRoom < 0 };
}

/** For each document that was opened, the share of it that `prompt` holds. */
function sharesIn(prompt: ConversationMessage[], calls: Call[]): Map<string, number> {
  const documents = new Map<string, Map<number, number>>();
  for (const call of calls) {
    const page = pageReadBy(call);
    if (!page) continue;
    const text = call.result?.text ?? "";
    const shown = prompt.find((each) => each.role === "tool" && each.callId === call.id)?.content;
    const isAbsent = shown === undefined || shown === LEFT_OUT;
    const ofPage = isAbsent ? 0 : shown === text ? 1 : Math.min(shown.length / text.length, 0.99);
    const pages = documents.get(page.name) ?? new Map<number, number>();
    pages.set(page.number, Math.max(ofPage / page.count, pages.get(page.number) ?? 0));
    documents.set(page.name, pages);
  }
  const total = (pages: Map<number, number>) => [...pages.values()].reduce((a, b) => a + b);
  return new Map(Array.from(documents, ([name, pages]) => [name, total(pages)]));
}

/** A model remembers nothing but its prompt, so its answer rests on the pages in the last one. */
export function notesOnPartialReading(prompt: ConversationMessage[], rounds: Round[]): string[] {
  const calls = callsIn(rounds);
  const others = calls.filter((call) => !pageReadBy(call) && call.result?.failed === false);
  return [...sharesIn(prompt, calls)].flatMap(([name, share]) => {
    // Python, once it has been given a file's name, reads all of it.
    const isReadByCode = others.some((call) => call.arguments.includes(name));
    if (share > 0.9999 || isReadByCode) return [];
    const percent = Math.min(Math.max(Math.round(share * 100), 1), 99);
    const shownName = name.replaceAll(MARKDOWN_MARKS, "\\$&");
    return `(${shownName} was read only in part: this answer rests on about ${percent}% of it.)`;
  });
}
