import { Route } from "lucide-react";
import { useMe } from "../app/me.ts";
import { Review } from "../review/review.tsx";
import { useApproval } from "../review/use-approval.ts";
import { Loaded } from "../ui/states.tsx";
import { Reassign } from "./reassign.tsx";
import { ReviewLinks } from "./review-links.tsx";

/** The review page, for someone who is signed in. */
export function ApprovalPage({ id }: { id: string }) {
  const resource = useApproval(id);
  const { name, may } = useMe();
  return (
    <Loaded resource={resource}>
      {(approval) => (
        <Review approval={approval} decider={name} reload={() => resource.mutate()}>
          <div className="actions">
            <ReviewLinks approval={approval} />
            {approval.status === "pending" && may("administer") && (
              <Reassign approval={approval} reload={() => resource.mutate()} />
            )}
            <a className="button small" href={`#/runs/${approval.run_id}`}>
              <Route />
              Open the run
            </a>
          </div>
        </Review>
      )}
    </Loaded>
  );
}
