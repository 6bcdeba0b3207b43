import type { Run, RunStatus } from "@tripmate/contracts";
import { formatMoney } from "@tripmate/travel/money";
import { Route } from "lucide-react";
import { useState } from "react";
import { useClient } from "../api/connection.tsx";
import { usePages } from "../api/use-pages.ts";
import { useMe } from "../app/me.ts";
import { PageHeader } from "../ui/page-header.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { Select } from "../ui/select.tsx";
import { Empty } from "../ui/states.tsx";
import { When } from "../ui/time.tsx";
import { STATUS_NAMES, StatusBadge } from "./status.tsx";

const FILTERS = { all: "Every status", ...STATUS_NAMES };

function RunRow({ run }: { run: Run }) {
  const { id, plan, query, status, created_at, external_id } = run;
  const cost = plan?.budget && formatMoney(plan.budget.total, plan.budget.currency);
  return (
    <a href={`#/runs/${id}`}>
      <strong dir="auto">{plan?.title ?? query ?? "Trip request"}</strong>
      <StatusBadge status={status} />
      {plan && query && <p dir="auto">{query}</p>}
      <small>
        <When at={created_at} />
        {[cost, external_id].map((detail) => detail && ` · ${detail}`)}
      </small>
    </a>
  );
}

export function RunListPage() {
  const client = useClient();
  const { may } = useMe();
  const [filter, setFilter] = useState<RunStatus | "all">("all");
  const status = filter === "all" ? undefined : filter;
  const pages = usePages(`runs ${filter}`, (cursor) =>
    client.call("listRuns", { query: { status, cursor } }),
  );
  const empty = (
    <Empty icon={Route} title={status ? "No run has this status" : "No runs yet"}>
      <p>Each travel request becomes a run, which you can follow here.</p>
      {may("submit") && (
        <a className="button primary" href="#/new">
          Plan a trip
        </a>
      )}
    </Empty>
  );
  return (
    <>
      <PageHeader title="Runs">
        <Select label="Status" options={FILTERS} value={filter} onChange={setFilter} />
      </PageHeader>
      <PagedList pages={pages} empty={empty}>
        {(run) => (
          <li key={run.id}>
            <RunRow run={run} />
          </li>
        )}
      </PagedList>
    </>
  );
}
