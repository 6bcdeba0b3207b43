import type { ToolUse } from "@tripmate/contracts";
import { Ban, Check, CircleAlert, LoaderCircle } from "lucide-react";
import { z } from "zod";

const ICONS = { running: LoaderCircle, completed: Check, failed: CircleAlert, cancelled: Ban };
const Arguments = z.record(z.string(), z.unknown());
const RUN_ID = /\brun_[\w-]+/;

/** An argument a line, so that code reads as code and not as one escaped string. */
function describe(json: string): string {
  const lines = Object.entries(Arguments.parse(JSON.parse(json))).map(([name, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return `${name}:${text.includes("\n") ? "\n" : " "}${text}`;
  });
  return lines.join("\n") || "No arguments";
}

export function ToolActivity({ tool }: { tool: ToolUse }) {
  const { name, status, result } = tool;
  const Icon = ICONS[status];
  const runId = name === "plan_trip" && status === "completed" && result?.match(RUN_ID)?.[0];
  return (
    <>
      <details className={`tool ${status}`}>
        <summary>
          <Icon />
          <code>{name}</code>
          {status}
        </summary>
        <pre tabIndex={0}>{describe(tool.arguments)}</pre>
        {result && <pre tabIndex={0}>{result}</pre>}
      </details>
      {runId && (
        <a className="button small" href={`#/runs/${runId}`}>
          Follow this trip
        </a>
      )}
    </>
  );
}
