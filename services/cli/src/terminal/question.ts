import { createInterface } from "node:readline";
import { Action } from "@tripmate/contracts";
import { say } from "./text.ts";

export interface Answer {
  readonly action: Action;
  readonly feedback?: string;
}

const MENU = `
What would you like to do?
  1  approve   deliver this plan as it is
  2  amend     make a small change, then deliver it without asking again
  3  revise    plan again with your feedback, and show a new draft
  4  reject    end the run`;

const FIRST_WORD = /^(?<word>[\p{L}\p{N}]+)[\s.,:;!)-]*(?<rest>.*)$/su;
const SHORTEST_START = 2;
const PLAIN_ANSWERS = new Map<string, Action>([
  ["y", "approve"],
  ["yes", "approve"],
  ["n", "reject"],
  ["no", "reject"],
]);

function actionStartingWith(word: string): Action | undefined {
  const [only, ...others] = Action.options.filter((action) => action.startsWith(word));
  return word.length >= SHORTEST_START && others.length === 0 ? only : undefined;
}

/**
 * A number, yes or no, or the start of an action. Only an action written in full may be followed
 * by feedback: "no museums" and "4 days instead" are wishes, and must not reject the plan.
 */
export function readAnswer(line: string): Answer | undefined {
  const { word = "", rest = "" } = FIRST_WORD.exec(line.normalize("NFKC").trim())?.groups ?? {};
  const typed = word.toLowerCase();
  if (rest) {
    const action = Action.safeParse(typed).data;
    return action && { action, feedback: rest };
  }
  const action =
    Action.options[Number(typed) - 1] ?? PLAIN_ANSWERS.get(typed) ?? actionStartingWith(typed);
  return action && { action };
}

/** Reads decisions from stdin, typed or piped. Asking gives undefined once the input has ended. */
export function openQuestions(): () => Promise<Answer | undefined> {
  // The terminal does the line editing, so Ctrl-C stays a signal.
  const reader = createInterface({ input: process.stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();

  async function prompt(text: string): Promise<string | undefined> {
    process.stderr.write(text);
    const line = await lines.next();
    if (line.done || !process.stdin.isTTY) say("");
    return line.done ? undefined : line.value.trim();
  }

  return async () => {
    say(MENU);
    for (;;) {
      const line = await prompt("Your choice [1-4]: ");
      if (line === undefined) return undefined;
      const answer = readAnswer(line);
      if (!answer) {
        say("Type 1, 2, 3 or 4, or the action's name.");
        continue;
      }
      if (answer.feedback || answer.action === "approve" || answer.action === "reject") {
        return answer;
      }
      const feedback = await prompt("What should change? ");
      if (feedback) return { ...answer, feedback };
    }
  };
}
