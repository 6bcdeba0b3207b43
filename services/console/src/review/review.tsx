import type { ApprovalDetail } from "@tripmate/contracts";
import type { ReactNode } from "react";
import { PlanView } from "../plan/plan-view.tsx";
import { Request } from "../plan/request.tsx";
import { Notice } from "../ui/notice.tsx";
import { PageHeader } from "../ui/page-header.tsx";
import { formatMoment, When } from "../ui/time.tsx";
import { Decision } from "./decision.tsx";
import { Happening, History, WhyAgain } from "./history.tsx";
import { outcomeOf } from "./outcome.ts";
import { WhyNotPermitted } from "./permission.tsx";
import { Stages } from "./stages.tsx";
import { addressOfNext, useFollow } from "./use-follow.ts";

function Closed({ approval }: { approval: ApprovalDetail }) {
  const outcome = outcomeOf(approval);
  const last = approval.audit.at(-1);
  const next = addressOfNext(approval);
  if (!outcome) return null;
  return (
    <Notice tone={outcome.tone} title={outcome.title}>
      <p>{outcome.next}</p>
      {last && (
        <p className="fine-print">
          <Happening entry={last} /> · {formatMoment(last.at)}
        </p>
      )}
      {next && (
        <a className="button small primary" href={next}>
          Open the new draft
        </a>
      )}
    </Notice>
  );
}

interface ReviewProps {
  approval: ApprovalDetail;
  decider: string | null;
  reload: () => Promise<unknown>;
  /** Set under the first figures. */
  children?: ReactNode;
}

export function Review({ approval, decider, reload, children }: ReviewProps) {
  const { draft_number, status, requester } = approval;
  const plan = approval.result ?? approval.draft;
  const route = plan?.route.map(({ name }) => name) ?? [];
  const follow = useFollow(approval);
  const forWhom = requester && (
    <>
      {" · For "}
      <bdi>{requester.name ?? requester.id}</bdi>
    </>
  );
  const eyebrow =
    status === "pending" ? (
      <>
        Draft {draft_number} for approval{forWhom} · Due <When at={approval.expires_at} ahead />
      </>
    ) : (
      <>
        Draft {draft_number} · {status}
        {forWhom}
      </>
    );
  return (
    <>
      <PageHeader
        title={plan?.title ?? "Trip request"}
        eyebrow={eyebrow}
        subtitle={route.length > 1 ? route.join(" → ") : undefined}
      />
      <Stages approval={approval} />
      <div role="status">
        <Closed approval={approval} />
      </div>
      <WhyNotPermitted approval={approval} />
      {plan ? (
        <PlanView plan={plan} asked={approval}>
          <WhyAgain approval={approval} />
          {children}
        </PlanView>
      ) : (
        <>
          {children}
          <Request {...approval} />
        </>
      )}
      <History audit={approval.audit} />
      <Decision
        approval={approval}
        draft={approval.draft}
        decider={decider}
        reload={reload}
        onDecided={follow}
      />
    </>
  );
}
