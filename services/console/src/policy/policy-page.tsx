import { Trash2 } from "lucide-react";
import { useState } from "react";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";
import { codeOf, unlessGone } from "../api/errors.ts";
import { ConfirmButton } from "../ui/confirm-button.tsx";
import { PageHeader } from "../ui/page-header.tsx";
import { Loaded, Loading } from "../ui/states.tsx";
import { Editor } from "./editor.tsx";
import { SignInRule } from "./sign-in-rule.tsx";

function noneIfAbsent(error: unknown): null {
  if (codeOf(error) !== "no_policy") throw error;
  return null;
}

/** The form starts from what is read once, so the heading must not move on without it. */
const ONCE = { revalidateOnFocus: false, revalidateOnReconnect: false };

export function PolicyPage() {
  const client = useClient();
  const [removals, setRemovals] = useState(0);
  const resource = useSWR("policy", () => client.call("getPolicy").catch(noneIfAbsent), ONCE);
  const { data: policy, mutate, isValidating } = resource;

  async function remove() {
    await client.call("removePolicy").catch(unlessGone);
    await mutate(null, { revalidate: false });
    setRemovals(removals + 1);
  }

  return (
    <>
      <PageHeader
        title="Travel policy"
        eyebrow={policy === null ? "None yet" : policy && `Version ${policy.version}`}
      >
        {policy && (
          <ConfirmButton
            label="Remove policy"
            icon={Trash2}
            question="Remove the travel policy?"
            consequence="New trips will have no rules and no stages. Those already submitted keep theirs."
            act={remove}
          />
        )}
      </PageHeader>
      <SignInRule />
      <Loaded resource={resource}>
        {(loaded) =>
          isValidating ? (
            <Loading />
          ) : (
            <Editor
              key={removals}
              policy={loaded}
              onSaved={(saved) => void mutate(saved, { revalidate: false })}
            />
          )
        }
      </Loaded>
    </>
  );
}
