import type { Approval, ApprovalStatus } from "@tripmate/contracts";
import { counted, listed } from "@tripmate/travel/render/text";
import { Inbox } from "lucide-react";
import { useState } from "react";
import { useClient } from "../api/connection.tsx";
import { usePages } from "../api/use-pages.ts";
import { PageHeader } from "../ui/page-header.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { Select } from "../ui/select.tsx";
import { Empty } from "../ui/states.tsx";
import { When } from "../ui/time.tsx";

const FILTERS: Record<ApprovalStatus, string> = {
  pending: "Waiting",
  approved: "Approved",
  amended: "Amended",
  revised: "Being revised",
  rejected: "Rejected",
  expired: "Expired",
  cancelled: "Cancelled",
};

/** A summary's first sentence is the plan's title, in which "St." ends nothing. */
const END_OF_TITLE = /(?<=\S{3})\. /;

function ApprovalRow({ approval }: { approval: Approval }) {
  const { id, summary, failed_checks, draft_number, stage, status, approvers, decision } = approval;
  const end = summary.search(END_OF_TITLE);
  const open = status === "pending";
  const closedAt = approval.audit.at(-1)?.at ?? approval.created_at;
  const failures = failed_checks.length;
  return (
    <a href={`#/approvals/${id}`}>
      <strong dir="auto">{end < 0 ? summary : summary.slice(0, end)}</strong>
      <span className={failures > 0 ? "badge bad" : "badge good"}>
        {failures > 0 ? `${counted(failures, "check")} failed` : "Checks passed"}
      </span>
      {end >= 0 && <p dir="auto">{summary.slice(end + 2)}</p>}
      <small>
        Draft {draft_number} · {stage && `${stage} · `}
        {open ? "Due " : `${FILTERS[status]} `}
        <When at={open ? approval.expires_at : closedAt} ahead={open} />
        {decision ? ` by ${decision.actor}` : approvers.length > 0 && ` · For ${listed(approvers)}`}
      </small>
    </a>
  );
}

export function InboxPage() {
  const client = useClient();
  const [status, setStatus] = useState<ApprovalStatus>("pending");
  const pages = usePages(`approvals ${status}`, (cursor) =>
    client.call("listApprovals", { query: { status, cursor } }),
  );
  const empty = (
    <Empty
      icon={Inbox}
      title={status === "pending" ? "Nothing is waiting" : "Nothing has this status"}
    >
      <p>A draft appears here as soon as the agents have finished it.</p>
    </Empty>
  );
  return (
    <>
      <PageHeader title="Approvals">
        <Select label="Status" options={FILTERS} value={status} onChange={setStatus} />
      </PageHeader>
      <PagedList pages={pages} empty={empty}>
        {(approval) => (
          <li key={approval.id}>
            <ApprovalRow approval={approval} />
          </li>
        )}
      </PagedList>
    </>
  );
}
