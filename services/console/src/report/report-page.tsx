import type { Report, TripFigures } from "@tripmate/contracts";
import { reportCells } from "@tripmate/travel/render/report";
import { CalendarDays, ChartColumn, Users } from "lucide-react";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";
import { FilterForm } from "../finding/filter-form.tsx";
import { periodOf, useFilters } from "../finding/use-filters.ts";
import { Card } from "../ui/card.tsx";
import { Notice } from "../ui/notice.tsx";
import { PageHeader } from "../ui/page-header.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Amounts, FiguresTable } from "./figures-table.tsx";

const monthName = (month: string) =>
  new Date(month).toLocaleString("en-GB", { month: "short", year: "numeric", timeZone: "UTC" });

function Totals({ figures }: { figures: TripFigures }) {
  const { trips, spend, co2e, timeToDecide, withinPolicy } = reportCells(figures);
  const totals = {
    "Trips delivered": trips,
    "Planned spend": <Amounts amounts={spend} />,
    CO2e: co2e,
    "Mean time to decide": timeToDecide,
    "Within policy": withinPolicy,
  };
  return (
    <dl className="card report-totals">
      {Object.entries(totals).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function RequesterLink({ requester }: Pick<Report["by_requester"][number], "requester">) {
  if (!requester) return "No requester";
  const query = new URLSearchParams({ requester: requester.id, status: "completed" });
  return (
    <a href={`#/runs?${query.toString()}`} title={requester.id}>
      <bdi>{requester.name ?? requester.id}</bdi>
    </a>
  );
}

function Figures({ report }: { report: Report }) {
  const { total, by_month, by_requester, requesters_left_out } = report;
  if (total.trips === 0) {
    return (
      <Empty icon={ChartColumn} title="No trips were delivered">
        <p>A trip counts here once it is approved, for as long as its run is kept.</p>
      </Empty>
    );
  }
  return (
    <>
      <Totals figures={total} />
      <Card title="By month" icon={CalendarDays}>
        <FiguresTable heading="Month" rows={by_month} labelOf={({ month }) => monthName(month)} />
      </Card>
      <Card title="By requester" icon={Users}>
        <FiguresTable
          heading="Requester"
          rows={by_requester}
          labelOf={({ requester }) => <RequesterLink requester={requester} />}
        />
        {requesters_left_out > 0 && (
          <p className="muted">And {requesters_left_out} with fewer trips.</p>
        )}
      </Card>
    </>
  );
}

export function ReportPage() {
  const client = useClient();
  const { filters, text } = useFilters();
  const report = useSWR(
    `report ${text}`,
    () => client.call("getReport", { query: periodOf(filters, "UTC") }),
    { revalidateOnFocus: false },
  );
  return (
    <>
      <PageHeader title="Report" />
      <FilterForm label="Dates of submission">
        {(field) => (
          <div className="filter-grid">
            {field("from")}
            {field("to")}
            <button className="button primary">Show</button>
          </div>
        )}
      </FilterForm>
      {report.data?.partial && (
        <Notice tone="warn" title="These figures are partial">
          <p>There are too many trips to count them all. Choose a shorter period.</p>
        </Notice>
      )}
      <Loaded resource={report}>{(data) => <Figures report={data} />}</Loaded>
    </>
  );
}
