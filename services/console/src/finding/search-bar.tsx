import { Download, Search, SearchX } from "lucide-react";
import { useTask } from "../api/use-task.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { saveFile } from "../ui/save-file.ts";
import { Empty } from "../ui/states.tsx";
import { FilterForm } from "./filter-form.tsx";
import { useFilters } from "./use-filters.ts";

interface SearchBarProps {
  /** What is listed, such as "runs". */
  name: string;
  fetchCsv: () => Promise<Response>;
}

export function SearchBar({ name, fetchCsv }: SearchBarProps) {
  const { requester, from, to, metadata } = useFilters().filters;
  const task = useTask();
  const download = () =>
    task.start(async () => saveFile(await (await fetchCsv()).blob(), `${name}.csv`));
  return (
    <>
      <FilterForm label={`Search ${name}`}>
        {(field) => (
          <>
            <div className="filter-row">
              {field("q")}
              <button className="button primary">
                <Search />
                Search
              </button>
              <button type="button" className="button" aria-busy={task.busy} onClick={download}>
                <Download />
                {task.busy ? "Exporting…" : "Export CSV"}
              </button>
            </div>
            <details open={[requester, from, to, metadata].some(Boolean)}>
              <summary>More filters</summary>
              <div className="filter-grid">
                {field("from")}
                {field("to")}
                {field("requester")}
                {field("metadata")}
              </div>
            </details>
          </>
        )}
      </FilterForm>
      <ErrorNotice error={task.error} />
    </>
  );
}

export function NoMatches() {
  return (
    <Empty icon={SearchX} title="Nothing matches">
      <p>Every word must match, and only whole words do.</p>
      <a className="button" href={useFilters().clearedHref}>
        Clear the filters
      </a>
    </Empty>
  );
}
