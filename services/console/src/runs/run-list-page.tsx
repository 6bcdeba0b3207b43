import { RunStatus, type Run } from "@tripmate/contracts";
import { sizeOfPlan } from "@tripmate/travel/render/size";
import { Route } from "lucide-react";
import { useClient } from "../api/connection.tsx";
import { usePages } from "../api/use-pages.ts";
import { useMe } from "../app/me.ts";
import { RequesterName } from "../finding/requester-name.tsx";
import { NoMatches, SearchBar } from "../finding/search-bar.tsx";
import { searchOf, useFilters } from "../finding/use-filters.ts";
import { PageHeader } from "../ui/page-header.tsx";
import { PagedList } from "../ui/paged-list.tsx";
import { Select } from "../ui/select.tsx";
import { Empty } from "../ui/states.tsx";
import { When } from "../ui/time.tsx";
import { STATUS_NAMES, StatusBadge } from "./status.tsx";

const FILTERS = { all: "Every status", ...STATUS_NAMES };

function RunRow({ run }: { run: Run }) {
  const { id, plan, query, status, created_at, external_id } = run;
  const size = plan && sizeOfPlan(plan);
  return (
    <a href={`#/runs/${id}`}>
      <strong dir="auto">{plan?.title ?? query ?? "Trip request"}</strong>
      <StatusBadge status={status} />
      {plan && query && <p dir="auto">{query}</p>}
      <small>
        <RequesterName requester={run.requester} />
        <When at={created_at} />
        {[size, external_id].map((detail) => detail && ` · ${detail}`)}
      </small>
    </a>
  );
}

export function RunListPage() {
  const client = useClient();
  const { may } = useMe();
  const { filters, text, change } = useFilters();
  const status = RunStatus.safeParse(filters.status).data;
  const search = searchOf(filters);
  const isSearch = Object.values(search).some(Boolean);
  const query = { ...search, status };
  const pages = usePages(
    `runs ${text}`,
    (cursor) => client.call("listRuns", { query: { ...query, cursor } }),
    { isCostly: isSearch },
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
        <Select
          label="Status"
          options={FILTERS}
          value={status ?? "all"}
          onChange={(chosen) => change({ status: chosen === "all" ? "" : chosen })}
        />
      </PageHeader>
      <SearchBar
        name="runs"
        fetchCsv={() => client.fetch("listRuns", { query: { ...query, format: "csv" } })}
      />
      <PagedList pages={pages} empty={isSearch ? <NoMatches /> : empty}>
        {(run) => (
          <li key={run.id}>
            <RunRow run={run} />
          </li>
        )}
      </PagedList>
    </>
  );
}
