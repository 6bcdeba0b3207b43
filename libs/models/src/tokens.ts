const LETTERS = "[A-Za-z]{1,3}";
const PUNCTUATION = "[!-/:-@[-`{-~]{1,2}";
const BLANKS = "\\s{2,8}|\\n";
const ASCII_TOKEN = new RegExp([LETTERS, "\\d", PUNCTUATION, BLANKS].join("|"), "g");
const ASCII = /[\0-\x7f]+/g;

/**
 * A count that errs high, since every model has its own tokenizer and an overflow can be silent.
 * Small vocabularies spend a token on each digit, on three letters of German, and on nearly each
 * byte of other scripts.
 */
export function estimateTokens(text: string): number {
  const asciiTokens = text.match(ASCII_TOKEN)?.length ?? 0;
  const otherBytes = Buffer.byteLength(text.replace(ASCII, ""));
  return asciiTokens + Math.ceil(otherBytes * 0.75);
}
