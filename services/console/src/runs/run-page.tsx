import type { Run } from "@tripmate/contracts";
import { Ban, Trash2 } from "lucide-react";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";
import { unlessGone } from "../api/errors.ts";
import { useEvents } from "../api/use-events.ts";
import { useMe } from "../app/me.ts";
import { ReviewLinks } from "../approvals/review-links.tsx";
import { toShow } from "../plan/plain-words.ts";
import { PlanView } from "../plan/plan-view.tsx";
import { Request } from "../plan/request.tsx";
import { Decision } from "../review/decision.tsx";
import { History } from "../review/history.tsx";
import { WhyNotPermitted } from "../review/permission.tsx";
import { ShareCard } from "../sharing/share-card.tsx";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { PageHeader } from "../ui/page-header.tsx";
import { Loaded } from "../ui/states.tsx";
import { When } from "../ui/time.tsx";
import { Exports } from "./exports.tsx";
import { Pipeline } from "./pipeline.tsx";
import { Question } from "./question.tsx";
import { RunOutcome } from "./run-outcome.tsx";
import { isLive, StatusBadge } from "./status.tsx";

function StopOrDelete({ run, reload }: { run: Run; reload: () => Promise<unknown> }) {
  const client = useClient();
  return isLive(run.status) ? (
    <ConfirmButton
      key="cancel"
      label="Cancel run"
      icon={Ban}
      question="Cancel this run?"
      consequence="Planning stops and any open approval closes. This cannot be undone."
      act={() => client.cancel(run.id).then(reload)}
    />
  ) : (
    <ConfirmButton
      key="delete"
      label="Delete"
      icon={Trash2}
      question="Delete this run?"
      consequence="Its request and its plan are deleted for everyone. This cannot be undone."
      act={() =>
        client
          .delete(run.id)
          .catch(unlessGone)
          .then(() => location.assign("#/runs"))
      }
    />
  );
}

function RunDetail({ run, reload }: { run: Run; reload: () => Promise<unknown> }) {
  const me = useMe();
  const { id, status, plan, question, approval, final_response } = run;
  const planLeads = status === "awaiting_approval" || status === "completed";
  const eyebrow = (
    <>
      <span role="status">
        <StatusBadge status={status} />
      </span>
      {approval && status !== "completed" && `Draft ${approval.draft_number} · `}
      Asked <When at={run.created_at} />
    </>
  );
  return (
    <>
      <PageHeader title={plan?.title ?? "Trip request"} eyebrow={eyebrow}>
        <div className="actions">
          {status === "completed" && plan && final_response && (
            <Exports id={id} plan={plan} markdown={final_response} />
          )}
          {approval && <ReviewLinks approval={approval} />}
          {me.may("submit") && <StopOrDelete run={run} reload={reload} />}
        </div>
      </PageHeader>
      <RunOutcome run={run} reload={reload} />
      {approval && me.may("approve") && <WhyNotPermitted approval={approval} />}
      {question && (
        <Question key={question.number} runId={id} question={question} reload={reload} />
      )}
      {!planLeads && <Pipeline run={run} />}
      {plan ? (
        <PlanView plan={plan} asked={run}>
          {status === "completed" && me.may("submit") && <ShareCard id={id} />}
        </PlanView>
      ) : (
        <Request {...run} />
      )}
      {planLeads && <Pipeline run={run} />}
      {approval && <History audit={approval.audit} />}
      {approval && me.may("approve") && (
        <Decision approval={approval} draft={plan} decider={me.name} reload={reload} />
      )}
    </>
  );
}

export function RunPage({ id }: { id: string }) {
  const client = useClient();
  const resource = useSWR<Run, unknown>(["run", id], async () => {
    const run = await client.getRun(id);
    return { ...run, plan: await toShow(run.plan) };
  });
  useEvents({
    enabled: resource.data !== undefined && isLive(resource.data.status),
    open: (options) => client.stream(id, options),
    reload: () => resource.mutate(),
  });
  return (
    <Loaded resource={resource}>
      {(run) => <RunDetail run={run} reload={() => resource.mutate()} />}
    </Loaded>
  );
}
