import type { Run, RunStatus } from "@tripmate/contracts";
import { EXIT } from "../exit.ts";
import { renderForTerminal, screenOf } from "../terminal/plan.ts";
import { printJson } from "../terminal/result.ts";
import { say } from "../terminal/text.ts";

export const howToResume = (id: string): string =>
  `The run is kept. Continue it with:\n\n  tripmate plan --resume ${id}`;

const EXIT_CODES: Partial<Record<RunStatus, number>> = {
  completed: EXIT.ok,
  blocked: EXIT.blocked,
  rejected: EXIT.notApproved,
  cancelled: EXIT.notApproved,
  expired: EXIT.notApproved,
  awaiting_input: EXIT.undecided,
  awaiting_approval: EXIT.undecided,
};

export const exitCodeFor = ({ status }: Run): number => EXIT_CODES[status] ?? EXIT.failed;

function remarkOn({ id, status, planner, question, final_response, error }: Run): string {
  switch (status) {
    case "completed":
      return planner === "rules"
        ? `Run ${id} is complete.\nIt was planned by rules; set TRIPMATE_MODEL to use a model.`
        : `Run ${id} is complete.`;
    case "awaiting_input":
      return `No answer was given to: ${question?.text ?? ""}\n${howToResume(id)}`;
    case "awaiting_approval":
      return `No decision was given. ${howToResume(id)}`;
    case "blocked":
      return final_response ?? "The request was refused.";
    default:
      return `Run ${id} ended as ${status}${error ? ` in ${error.step}: ${error.message}` : "."}`;
  }
}

/** Prints the result on stdout and a last word on stderr, and gives the exit code. */
export function reportOutcome(run: Run, json: boolean): number {
  if (json) {
    printJson(run);
  } else if (run.status === "completed" && run.plan) {
    say("");
    console.log(renderForTerminal(run.plan, screenOf(process.stdout)));
  }
  say(`\n${remarkOn(run)}`);
  return exitCodeFor(run);
}
