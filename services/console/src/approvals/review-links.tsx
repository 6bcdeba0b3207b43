import type { Approval } from "@tripmate/contracts";
import { CopyButton } from "../ui/copy-button.tsx";

/** The links of an open approval that this key may pass on. */
export function ReviewLinks({ approval }: { approval: Approval }) {
  if (approval.status !== "pending") return null;
  return (
    <>
      {approval.review_url && <CopyButton text={approval.review_url} label="Copy review link" />}
      {approval.personal_links.map(({ approver, review_url }) => (
        <CopyButton key={review_url} text={review_url} label={`Copy link for ${approver}`} />
      ))}
    </>
  );
}
