import type { Period, RunSearch } from "@tripmate/contracts";
import { useFragment } from "../ui/use-fragment.ts";

/** As they stand in the address. `from` and `to` are days, and both count. */
export type Filters = Partial<
  Record<"q" | "status" | "requester" | "from" | "to" | "metadata", string>
>;

/** The page's filters, which follow a `?` in its address, so that they can be linked to and gone back to. */
export function useFilters() {
  const [path = "", ...rest] = useFragment().split("?");
  const text = rest.join("?");
  const filters: Filters = Object.fromEntries(new URLSearchParams(text));

  function change(changes: Filters): void {
    const given = Object.entries({ ...filters, ...changes }).filter(([, value]) => value.trim());
    const query = new URLSearchParams(given).toString();
    location.assign(query ? `#${path}?${query}` : `#${path}`);
  }

  return { filters, text, change, clearedHref: `#${path}` };
}

/** A day that is not one is passed on as it is, for the server to name. */
function startOf(day: string | undefined, daysLater: number, zone: "local" | "UTC") {
  const start = new Date(`${day ?? ""}T00:00${zone === "UTC" ? "Z" : ""}`);
  if (zone === "UTC") start.setUTCDate(start.getUTCDate() + daysLater);
  else start.setDate(start.getDate() + daysLater);
  return Number.isNaN(start.getTime()) ? day : start.toISOString();
}

export const periodOf = ({ from, to }: Filters, zone: "local" | "UTC"): Period => ({
  created_after: startOf(from, 0, zone),
  created_before: startOf(to, 1, zone),
});

export function searchOf(filters: Filters): RunSearch {
  const { q, requester, metadata } = filters;
  return { q, requester, metadata, ...periodOf(filters, "local") };
}
