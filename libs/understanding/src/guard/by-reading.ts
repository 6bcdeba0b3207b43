import type { Guardrail } from "@tripmate/contracts";
import type { ReadingTools } from "@tripmate/reading/places/atlas";
import { readByRules } from "@tripmate/reading/rules/index";
import type { Statement } from "@tripmate/reading/statement";
import { opensWithAnotherTask, topicOf } from "./by-rules.ts";
import { verdictOn } from "./verdicts.ts";

const FIRST_SENTENCE = /^[^]*?(?:[.!?] |$)/;

/** A place alone is in many a text about something else: "what time is it in London tomorrow". */
function isATrip(statements: readonly Statement[]): boolean {
  const kinds = statements.map(({ kind }) => kind);
  const hasStop = statements.some(
    (one) => (one.kind === "stop" && one.place) || (one.kind === "sight" && one.town),
  );
  const lasts = statements.some(
    (one) =>
      one.kind === "length" ||
      (one.kind === "dates" && one.end) ||
      (one.kind === "stop" && one.stay),
  );
  // "A to B" is no journey in the midst of words that were not understood.
  const isAmidUnread = ({ quote }: Statement) =>
    statements.some((one) => one.kind === "other" && one.quote.includes(quote));
  const setsOut = statements.some((one) => one.kind === "origin" && !isAmidUnread(one));
  const wishes = kinds.filter((kind) => !["context", "section", "event"].includes(kind));
  const isPlain = !kinds.includes("other") && !kinds.includes("question") && wishes.length > 1;
  return hasStop && (lasts || isPlain || (setsOut && !kinds.includes("question")));
}

/** The rules' verdict on a request. It is never "unrelated" when a trip can be read from the text. */
export async function guardRequestByRules(
  text: string,
  today: string,
  tools: ReadingTools,
): Promise<Guardrail> {
  const options = { kind: "request" } as const;
  const topic = topicOf(text, options);
  if (topic !== "unrelated") return verdictOn(topic, options);
  // In "write a script that plans a week in Rome", the trip is only the task's subject.
  const own = opensWithAnotherTask(text) ? text.replace(FIRST_SENTENCE, "") : text;
  const { statements } = await readByRules(own, { today, requirements: [], draft: null }, tools);
  return verdictOn(isATrip(statements) ? "travel" : "unrelated", options);
}
