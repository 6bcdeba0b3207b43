import type { ApprovalDetail } from "@tripmate/contracts";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";
import { toShow } from "../plan/plain-words.ts";

/** A link may not open the run's event stream, so the page asks until nothing more can change. */
function refreshInterval(approval: ApprovalDetail | undefined): number {
  if (!approval) return 0;
  if (approval.status === "pending") return 15_000;
  if (approval.run_status === "awaiting_approval") return 15_000;
  return ["queued", "running"].includes(approval.run_status) ? 1500 : 0;
}

export function useApproval(id: string) {
  const client = useClient();
  return useSWR<ApprovalDetail, unknown>(
    ["approval", id],
    async () => {
      const approval = await client.call("getApproval", { params: { id } });
      const [draft, result] = await Promise.all([toShow(approval.draft), toShow(approval.result)]);
      return { ...approval, draft, result };
    },
    // SWR asks for the interval anew only when it is given a new function.
    { refreshInterval: (approval) => refreshInterval(approval) },
  );
}
