import { BadgeCheck } from "lucide-react";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";
import { useTask } from "../api/use-task.ts";
import { Card } from "../ui/card.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

/** Shown only to a tenant that can sign in, or that is still required to. */
export function SignInRule() {
  const client = useClient();
  const task = useTask();
  const { data: rule, mutate } = useSWR("sign-in", () => client.call("getSignIn"));
  if (!rule || !(rule.available || rule.required)) return null;
  const { required } = rule;
  const flip = () => mutate(client.call("setSignIn", { body: { required: !required } }));
  return (
    <div className="policy-form">
      <Card title="Sign-in" icon={BadgeCheck}>
        <p role="status">
          {required
            ? "Only people who are signed in can decide. Keys and links can only read."
            : "Keys and links can decide, so the name on a decision may be unverified."}
        </p>
        <p className="fine-print">A change holds at once, for drafts that are waiting too.</p>
        <div className="actions">
          <button className="button" aria-busy={task.busy} onClick={() => task.start(flip)}>
            {required ? "Let keys and links decide" : "Require sign-in to decide"}
          </button>
        </div>
        <ErrorNotice error={task.error} />
      </Card>
    </div>
  );
}
