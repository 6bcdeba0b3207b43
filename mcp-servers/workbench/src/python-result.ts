// Words a call's outcome for the model, which has to choose its next step from them.
import type { ToolResult } from "@tripmate/mcp-host";
import type { Outcome } from "./interpreter.ts";
import { pngContent } from "./png.ts";
import type { Limits } from "./settings.ts";

const LOST = "Earlier variables were lost: this is a new interpreter, so define them again.";
const ENDED = "The interpreter ended during this call, and its variables were lost.";
const NO_FIGURE = "No figure was open, so there is no picture. Draw one and leave it open.";

function whyStopped({ stopped }: Outcome, limits: Limits): string | undefined {
  switch (stopped) {
    case "time":
      return `Stopped at the time limit of ${limits.callSeconds} s.`;
    case "output":
      return "Stopped for printing too much.";
    case "cancelled":
      return "Cancelled.";
    case undefined:
      return undefined;
  }
}

/** Python's own words for a limit do not say that trying again is useless. */
function limitBehind(error: string, limits: Limits): string | undefined {
  const hints: [symptom: RegExp, hint: string][] = [
    [
      /URLError|gaierror|Network is unreachable/,
      "There is no network. Use attached files, or build the data in code.",
    ],
    [/MemoryError/, `Memory is limited to ${limits.memoryMb} MB.`],
    [/No space left on device/, `Files are limited to ${limits.diskMb} MB.`],
    [/BlockingIOError|can't start new thread/, "Other processes and threads cannot be started."],
    [
      /ModuleNotFoundError/,
      "Only numpy, pandas, scipy, matplotlib, seaborn and pillow are installed.",
    ],
  ];
  return hints.find(([symptom]) => symptom.test(error))?.[1];
}

interface Circumstances {
  /** The caller last saw another interpreter. */
  lostVariables: boolean;
  plotting: boolean;
  limits: Limits;
}

export function describeOutcome(
  outcome: Outcome,
  { lostVariables, plotting, limits }: Circumstances,
): ToolResult {
  const { printed, error, pictures, stopped, ended } = outcome;
  const isError = error !== null || stopped !== undefined || ended;
  const report = [
    printed.trimEnd(),
    error,
    error && limitBehind(error, limits),
    whyStopped(outcome, limits),
    ended && ENDED,
    pictures.length > 0 && `Pictures made: ${pictures.length}.`,
    pictures.length === 0 && plotting && !isError && NO_FIGURE,
  ].filter(Boolean);
  const text = report.join("\n") || "The code ran and printed nothing.";
  return {
    isError,
    content: [
      { type: "text", text: lostVariables ? `${LOST}\n${text}` : text },
      ...pictures.map(pngContent),
    ],
  };
}
