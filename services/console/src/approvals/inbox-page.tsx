import { ApprovalStatus, type InboxEntry } from "@tripmate/contracts";
import { inMoney } from "@tripmate/travel/render/measures";
import { sizeOf } from "@tripmate/travel/render/size";
import { counted, joined, listed } from "@tripmate/travel/render/text";
import { Inbox } from "lucide-react";
import { useClient } from "../api/connection.tsx";
import { usePages } from "../api/use-pages.ts";
import { RequesterName } from "../finding/requester-name.tsx";
import { NoMatches, SearchBar } from "../finding/search-bar.tsx";
import { searchOf, useFilters } from "../finding/use-filters.ts";
import { ByWhom } from "../review/history.tsx";
import { PageHeader } from "../ui/page-header.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { Select } from "../ui/select.tsx";
import { Empty } from "../ui/states.tsx";
import { When } from "../ui/time.tsx";

const FILTERS: Record<ApprovalStatus, string> = {
  pending: "Waiting",
  approved: "Approved",
  amended: "Amended",
  revised: "Sent for revision",
  rejected: "Rejected",
  expired: "Expired",
  cancelled: "Cancelled",
};

/** A summary's first sentence is the plan's title, in which "St." ends nothing. */
const END_OF_TITLE = /(?<=\S{3})\. /;

function ApprovalRow({ approval }: { approval: InboxEntry }) {
  const { id, summary, failed_checks, draft_number, stage, status, approvers } = approval;
  const end = summary.search(END_OF_TITLE);
  const { delivered, requester, total } = approval;
  const draftTitle = end < 0 ? summary : summary.slice(0, end);
  const open = status === "pending";
  const last = approval.audit.at(-1);
  const closedAt = last?.at ?? approval.created_at;
  const forWhom = approvers.length > 0 && ` · For ${listed(approvers)}`;
  const failures = failed_checks.length;
  return (
    <a href={`#/approvals/${id}`}>
      <strong dir="auto">{delivered?.title ?? draftTitle}</strong>
      <span className={failures > 0 ? "badge bad" : "badge good"}>
        {failures > 0 ? `${counted(failures, "check")} failed` : "Checks passed"}
      </span>
      {delivered && <p>{joined(["Delivered", sizeOf(delivered)])}</p>}
      {!delivered && end >= 0 && <p dir="auto">{summary.slice(end + 2)}</p>}
      <small>
        <RequesterName requester={requester} />
        {total && !delivered && `${inMoney(total)} · `}
        Draft {draft_number} · {stage && `${stage} · `}
        {open ? "Due " : `${FILTERS[status]} `}
        <When at={open ? approval.expires_at : closedAt} ahead={open} />
        {last?.actor && !open ? <ByWhom entry={last} /> : forWhom}
      </small>
    </a>
  );
}

export function InboxPage() {
  const client = useClient();
  const { filters, text, change } = useFilters();
  const status = ApprovalStatus.safeParse(filters.status).data ?? "pending";
  const search = searchOf(filters);
  const isSearch = Object.values(search).some(Boolean);
  // A draft that is sent for revision is its run's latest for only a moment.
  const scope = status === "revised" ? "any" : "latest";
  const query = { ...search, status, scope } as const;
  const pages = usePages(
    `approvals ${text}`,
    (cursor) => client.call("listApprovals", { query: { ...query, cursor } }),
    { isCostly: isSearch || scope === "any" },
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
        <Select
          label="Status"
          options={FILTERS}
          value={status}
          onChange={(chosen) => change({ status: chosen })}
        />
      </PageHeader>
      <SearchBar
        name="approvals"
        fetchCsv={() => client.fetch("listApprovals", { query: { ...query, format: "csv" } })}
      />
      <PagedList pages={pages} empty={isSearch ? <NoMatches /> : empty}>
        {(approval) => (
          <li key={approval.id}>
            <ApprovalRow approval={approval} />
          </li>
        )}
      </PagedList>
    </>
  );
}
