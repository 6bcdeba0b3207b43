import type { InputQuestion } from "@tripmate/contracts";
import { oneLine } from "@tripmate/travel/render/text";
import type { Prompt } from "./prompt.ts";
import { printable, say } from "./text.ts";

const NUMBER_ALONE = /^(\d+)[.)]?$/;

const onOneLine = (text: string) => oneLine(printable(text));

/** The question, then a numbered line for each option. */
export function renderQuestion({ text, options }: InputQuestion): string {
  const lines = options.map((option, at) => `  ${at + 1}  ${onOneLine(option)}`);
  return [onOneLine(text), ...lines].join("\n");
}

/** An option's number, alone, stands for that option. Anything else is the answer as typed. */
export function readAnswer(line: string, options: string[]): string {
  const typed = line.trim();
  const [, number] = NUMBER_ALONE.exec(typed.normalize("NFKC")) ?? [];
  return options[Number(number) - 1] ?? typed;
}

/** Undefined once the input has ended. */
export async function askForAnswer(
  prompt: Prompt,
  question: InputQuestion,
): Promise<string | undefined> {
  const { options } = question;
  say(`\n${renderQuestion(question)}`);
  for (;;) {
    const line = await prompt(options.length > 0 ? "Your answer, or a number: " : "Your answer: ");
    if (line === undefined) return undefined;
    if (line) return readAnswer(line, options);
  }
}
