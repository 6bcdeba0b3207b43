import type { Run } from "@tripmate/contracts";
import { RotateCw, ShieldX } from "lucide-react";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { useMe } from "../app/me.ts";
import { Actor } from "../review/actor.tsx";
import { Happening, WhyAgain } from "../review/history.tsx";
import { outcomeOf } from "../review/outcome.ts";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { formatMoment } from "../ui/time.tsx";
import { AskAgain } from "./ask-again.tsx";

interface RunProps {
  run: Run;
  reload: () => Promise<unknown>;
}

function Failure({ run, reload }: RunProps) {
  const client = useClient();
  const task = useTask();
  const retry = () => task.start(() => client.retry(run.id).finally(() => void reload()));
  return (
    <Notice tone="bad" title="This run failed">
      <p>{run.error?.message}</p>
      <p className="fine-print">
        {run.error?.code} at {run.error?.step}. A retry goes on from that step.
      </p>
      {useMe().may("submit") && (
        <button className="button small" aria-busy={task.busy} onClick={retry}>
          <RotateCw />
          Retry
        </button>
      )}
      <ErrorNotice error={task.error} />
    </Notice>
  );
}

function Cancelled({ run: { cancellation } }: { run: Run }) {
  return (
    <Notice tone="plain" title="This run was cancelled">
      {cancellation && (
        <p>
          Cancelled by <Actor of={cancellation} /> · {formatMoment(cancellation.at)}
        </p>
      )}
    </Notice>
  );
}

/** How the run ended, or what its last decision set going. */
export function RunOutcome({ run, reload }: RunProps) {
  const { status, approval, guardrail } = run;
  if (status === "failed") return <Failure run={run} reload={reload} />;
  if (status === "cancelled") return <Cancelled run={run} />;
  if (status === "blocked") {
    return (
      <Notice tone="bad" icon={ShieldX} title="This request was refused">
        <p dir="auto">{guardrail?.reason}</p>
        <p className="fine-print">
          No agent ran. TripMate plans trips and answers travel questions.
        </p>
        <AskAgain run={run} />
      </Notice>
    );
  }
  if (status === "expired" && !approval) {
    return (
      <Notice tone="warn" title="This request has expired">
        <p>Nobody answered its question in time. The trip can be requested again.</p>
        <AskAgain run={run} />
      </Notice>
    );
  }
  if (!approval) return null;
  const outcome = outcomeOf({ ...approval, replaced: false, run_status: status });
  const last = approval.audit.at(-1);
  if (!outcome || !last) return <WhyAgain approval={approval} />;
  return (
    <Notice tone={outcome.tone} title={outcome.title}>
      <p>
        <Happening entry={last} />
      </p>
      {(status === "rejected" || status === "expired") && <AskAgain run={run} />}
    </Notice>
  );
}
