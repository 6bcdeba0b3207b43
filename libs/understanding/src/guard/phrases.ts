// The notation of the files in assets/guard. Under a [name], phrases are parted by commas or lines.
//
//   rent/hire   either word         tour*   any ending        the?   may be absent
//   @lodging    any phrase of that  ~       up to four words  _      any one word
//   @place      a known place       0       any number        ^ $    a sentence's start and end
//
// No phrase reaches across sentences, and nothing repeats without a bound.
import { plainWords } from "./plain-words.ts";

export type Lists = ReadonlyMap<string, readonly string[]>;

/** Stands for a place's name in marked text. Plain words have no capitals to forge it. */
export const PLACE_MARK = "PLACE";

const LETTERS = "[^ |]";
const SYMBOLS: Record<string, string> = {
  "~": `(?:${LETTERS}+ ){0,4}`,
  _: `${LETTERS}+ `,
  "^": "(?<=^ |\\| )",
  $: "(?=$|\\|)",
  "@place": `${PLACE_MARK} `,
};

export function parseLists(file: string): Lists {
  const [, ...sections] = file.replace(/^#.*/gm, "").split(/^\[/m);
  return new Map(
    sections.map((section) => {
      const [name = "", body = ""] = section.split("]");
      const phrases = body.split(/[,\n]/).map((phrase) => phrase.trim());
      return [name, phrases.filter(Boolean)];
    }),
  );
}

function wordSource(word: string, lists: Lists): string {
  const symbol = SYMBOLS[word];
  if (symbol !== undefined) return symbol;
  if (word.startsWith("@")) return listSource(word.slice(1), lists);
  return `${word.split("*").map(plainWords).join(`${LETTERS}{0,20}`)} `;
}

function termSource(term: string, lists: Lists): string {
  const optional = term.endsWith("?");
  const words = (optional ? term.slice(0, -1) : term).split("/");
  return `(?:${words.map((word) => wordSource(word, lists)).join("|")})${optional ? "?" : ""}`;
}

function listSource(name: string, lists: Lists): string {
  const phrases = lists.get(name);
  if (!phrases) throw new Error(`The guard's vocabulary has no list named ${name}`);
  const phraseSource = (phrase: string) =>
    phrase
      .split(" ")
      .map((term) => termSource(term, lists))
      .join("");
  return `(?:${phrases.map(phraseSource).join("|")})`;
}

/** Matches whole words in the output of `plainWords`, given a space at each end. */
export function compileList(name: string, lists: Lists): RegExp {
  return new RegExp(`(?<= )${listSource(name, lists)}`, "g");
}
