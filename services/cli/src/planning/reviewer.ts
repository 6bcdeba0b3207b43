import type { Run, RunQuestion } from "@tripmate/contracts";
import { askForAnswer } from "../terminal/answer.ts";
import { askForDecision, type Choice } from "../terminal/decision.ts";
import { renderForTerminal, renderParagraph, screenOf } from "../terminal/plan.ts";
import { openPrompt } from "../terminal/prompt.ts";
import { say } from "../terminal/text.ts";

/** Whom a parked run turns to. Giving undefined leaves it parked. */
export interface Reviewer {
  answer(question: RunQuestion): Promise<string | undefined>;
  decide(run: Run): Promise<Choice | undefined>;
}

/** Answers no question, and makes the same choice on every draft. */
export function absentReviewer(choice?: Choice): Reviewer {
  return { answer: () => Promise.resolve(undefined), decide: () => Promise.resolve(choice) };
}

/** Shows each draft once, and asks on stdin. */
export function askingReviewer(): Reviewer {
  const prompt = openPrompt();
  let shown: string | undefined;
  return {
    answer: (question) => askForAnswer(prompt, question),
    decide({ plan, approval, supervisor_reasoning: reasoning }) {
      if (plan && approval?.draft_hash !== shown) {
        const screen = screenOf(process.stderr);
        if (reasoning && !shown) say(`\n${renderParagraph(reasoning, screen)}`);
        console.error(`\n${renderForTerminal(plan, screen)}`);
        shown = approval?.draft_hash;
      }
      if (approval?.notice) say(`\n${approval.notice}`);
      if (approval?.stage) say(`\nThis is the "${approval.stage}" stage of approval.`);
      return askForDecision(prompt, approval?.needs_reason);
    },
  };
}
