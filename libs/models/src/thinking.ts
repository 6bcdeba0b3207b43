// Tells a model's thinking, in tags, from an answer that only mentions the tags.
const TAG = "(?:think|thinking|reasoning)";
const OPENING = new RegExp(`^\\s*<${TAG}>`, "i");
const CLOSING = new RegExp(`</${TAG}>`, "i");
const UNQUOTED_CLOSING = new RegExp(`(?<!\`)</${TAG}>|</${TAG}>(?!\`)`, "i");
/** Code is matched so that the tags inside it are passed over. */
const CODE_OR_TAG = new RegExp(`\`\`\`[^]*?\`\`\`|\`[^\`\\n]+\`|<(/?)${TAG}>`, "gi");
const BEFORE_A_WORD = /[ `"'“‘(]/;
const LINE_BREAK = /[\r\n]/;

/** Where a block ends that the chat template opened, so that the reply has only its closing tag. */
function endOfUnopenedBlock(text: string): number {
  for (const { 0: found, 1: slash, index } of text.matchAll(CODE_OR_TAG)) {
    if (slash === undefined) continue;
    if (slash === "") break;
    const end = index + found.length;
    const inSentence =
      BEFORE_A_WORD.test(text.charAt(index - 1)) && !LINE_BREAK.test(text.charAt(end));
    if (!inSentence) return end;
  }
  return 0;
}

/** Thinking comes before the answer, so tags further on are text. A cut reply never closes it. */
export function withoutThinking(text: string): string {
  let rest = text.slice(endOfUnopenedBlock(text));
  while (OPENING.test(rest)) {
    const closing = UNQUOTED_CLOSING.exec(rest) ?? CLOSING.exec(rest);
    if (!closing) return "";
    rest = rest.slice(closing.index + closing[0].length);
  }
  return rest;
}
