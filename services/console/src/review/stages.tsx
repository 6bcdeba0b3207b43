import type { Approval } from "@tripmate/contracts";
import { Check } from "lucide-react";

type Staged = Pick<Approval, "stage" | "stages">;

/** The stage that decides after this one, if any does. */
export function stageAfter({ stage, stages }: Staged): string | undefined {
  return stage === null ? undefined : stages[stages.indexOf(stage) + 1];
}

/** The stages that a draft needs, and how far it has come. */
export function Stages({ approval }: { approval: Approval }) {
  const { stage, stages, status } = approval;
  if (stage === null) return null;
  const own = stages.indexOf(stage);
  return (
    <ol className="approval-stages" aria-label="Stages of approval">
      {stages.map((name, at) => {
        const hasPassed = at < own || (at === own && status === "approved");
        const isDeciding = at === own && status === "pending";
        return (
          <li key={name} aria-current={isDeciding && "step"}>
            <span className={hasPassed ? "badge good" : "badge plain"}>
              {hasPassed && <Check role="img" aria-label="Approved:" />}
              <bdi>{name}</bdi>
              {isDeciding && " decides now"}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
