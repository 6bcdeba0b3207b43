// Holds a mark's value against its quote.
import editDistance from "damerau-levenshtein";
import { monthName } from "@tripmate/travel/calendar";
import { fold } from "@tripmate/travel/parse/text";
import { figuresIn } from "./numerals.ts";

/** A name may have one slip for so many letters. Other languages bend their names more. */
const LETTERS_PER_SLIP = { english: 5, other: 3 };

/** A mark that its own quote does not bear out. The message goes to the model, and then into the plan. */
export class Unfounded extends Error {}

/** One mark as it is checked. What cannot be told in its language is kept as a doubt. */
export class Evidence {
  doubt: string | null = null;
  readonly quote: string;
  readonly language: string;
  readonly figures: number[];

  constructor(quote: string, language: string) {
    this.quote = quote;
    this.language = language;
    this.figures = figuresIn(quote, language);
  }

  /** Code reads English well enough to refuse. In another language it can only doubt. */
  cannotConfirm(what: string, isDisproved = false): void {
    if (this.language === "en" || isDisproved) {
      throw new Unfounded(`The planner took ${what} from these words, which do not say so.`);
    }
    this.doubt = `The planner took ${what} from these words. The plan follows that, but it could not be confirmed.`;
  }

  /** `implied` are the figures that words can give without a number, as "a week" gives one. */
  needsFigure(figure: number, ...implied: number[]): void {
    if (this.figures.includes(figure)) return;
    const hasDigits = /\p{Nd}/u.test(this.quote);
    if (!implied.includes(figure) || hasDigits) {
      this.cannotConfirm(`the figure ${figure}`, hasDigits);
    }
  }

  needsMonth(month: number, text: string): void {
    const names = [this.language, "en"].map((language) =>
      fold(monthName(month, language)).slice(0, 3),
    );
    const words = fold(text);
    const isNamed = names.some((name) => new RegExp(`(?<!\\p{L})${name}`, "u").test(words));
    if (!isNamed && !this.figures.includes(month) && !words.includes(`${month}月`)) {
      this.cannotConfirm(monthName(month));
    }
  }

  /** Whether the quote has a name, give or take an ending or a slip of the pen. */
  has(name: string): boolean {
    const wanted = fold(name).replace(/^the /, "");
    const words = fold(this.quote).split(" ");
    const length = wanted.split(" ").length;
    const phrases = words.map((_, index) => words.slice(index, index + length).join(" "));
    const lettersPerSlip = LETTERS_PER_SLIP[this.language === "en" ? "english" : "other"];
    const slips = Math.floor(wanted.length / lettersPerSlip);
    return wanted !== "" && phrases.some((phrase) => editDistance(phrase, wanted).steps <= slips);
  }
}
