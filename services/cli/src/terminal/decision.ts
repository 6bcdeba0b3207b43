import { Action } from "@tripmate/contracts";
import type { Prompt } from "./prompt.ts";
import { say } from "./text.ts";

export interface Choice {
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
export function readChoice(line: string): Choice | undefined {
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

/** Undefined once the input has ended. */
export async function askForDecision(
  prompt: Prompt,
  needsReason = false,
): Promise<Choice | undefined> {
  say(MENU);
  for (;;) {
    const line = await prompt("Your choice [1-4]: ");
    if (line === undefined) return undefined;
    const choice = readChoice(line);
    if (!choice) {
      say("Type 1, 2, 3 or 4, or the action's name.");
      continue;
    }
    const approves = choice.action === "approve";
    if (choice.feedback || choice.action === "reject" || (approves && !needsReason)) return choice;
    const feedback = await prompt(
      approves ? "It is outside the travel policy. Why approve it? " : "What should change? ",
    );
    if (feedback) return { ...choice, feedback };
  }
}
