import type { Run, RunStep, TokenUsage } from "@tripmate/contracts";
import { counted } from "@tripmate/travel/render/text";
import { Workflow } from "lucide-react";
import { Card } from "../ui/card.tsx";
import { iconOf } from "../ui/nodes.ts";
import { formatDuration, useNow } from "../ui/time.tsx";
import { stagesOf, type Stage } from "./stages.ts";

const STATE_NAMES: Record<Stage["state"], string> = {
  pending: "To come",
  running: "Working",
  waiting: "Waiting",
  completed: "Done",
  kept: "Kept",
  skipped: "Skipped",
  failed: "Failed",
  cancelled: "Stopped",
  unreached: "Not run",
};

const tokensOf = ({ input_tokens, output_tokens }: TokenUsage) =>
  `${(input_tokens + output_tokens).toLocaleString("en")} tokens`;

function Stopwatch({ since }: { since: string }) {
  return formatDuration(useNow(1000) - Date.parse(since));
}

function StepFigures({ step }: { step: RunStep }) {
  const { name, started_at, ended_at, usage, attempts, model, error } = step;
  return (
    <small title={error?.message ?? model ?? undefined}>
      <span>
        {ended_at ? (
          formatDuration(Date.parse(ended_at) - Date.parse(started_at))
        ) : (
          <Stopwatch since={started_at} />
        )}
      </span>
      {!name.startsWith("human_") && <span>{tokensOf(usage)}</span>}
      {attempts > 1 && <span>{attempts} attempts</span>}
    </small>
  );
}

function effortOf({ planner, usage }: Run): string | null {
  if (planner === null) return null;
  if (planner === "rules") return "Planned by rules, with no model";
  const cost = usage.cost_usd > 0 ? ` · $${usage.cost_usd.toFixed(4)}` : "";
  return `${counted(usage.model_calls, "model call")} · ${tokensOf(usage)}${cost}`;
}

export function Pipeline({ run }: { run: Run }) {
  return (
    <Card title="Progress" icon={Workflow} aside={<p className="fine-print">{effortOf(run)}</p>}>
      <ol className="pipeline">
        {stagesOf(run).map(({ name, title, state, step }) => {
          const Icon = iconOf(name);
          return (
            <li key={name} className={state}>
              <span className="pipeline-dot">
                <Icon />
              </span>
              <strong>{title}</strong>
              <span className="pipeline-state">{STATE_NAMES[state]}</span>
              {step && <StepFigures step={step} />}
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
