import { useState, type ReactNode } from "react";
import useSWR from "swr";
import { Connection, useClient } from "../api/connection.tsx";
import { describeError, statusOf } from "../api/errors.ts";
import { Notice } from "../ui/notice.tsx";
import { Loaded, Loading } from "../ui/states.tsx";
import { Drafts, DraftsContext } from "./drafts.ts";
import { MeContext } from "./me.ts";
import { Shell } from "./shell.tsx";
import { SignIn } from "./sign-in.tsx";
import { useSignIn } from "./use-sign-in.ts";

/** A page that asks the server nothing else learns this soon that its key was revoked. */
const KEY_CHECK_MS = 15_000;

function Session({ children }: { children: ReactNode }) {
  const client = useClient();
  const [drafts] = useState(() => new Drafts());
  const me = useSWR("me", () => client.call("whoAmI"), { refreshInterval: KEY_CHECK_MS });
  if (!me.data) {
    return (
      <main className="page">
        <Loaded resource={me}>{() => null}</Loaded>
      </main>
    );
  }
  return (
    <MeContext value={me.data}>
      <DraftsContext value={drafts}>{children}</DraftsContext>
    </MeContext>
  );
}

function FailedLink({ error, onDismiss }: { error: unknown; onDismiss: () => void }) {
  if (!error) return null;
  const unknownKey = statusOf(error) === 401;
  return (
    <Notice tone="warn" title="That link did not work, so you are signed in as before" alert>
      <p>{unknownKey ? "Its key is unknown, or has been revoked." : describeError(error)}</p>
      <button className="button small" onClick={onDismiss}>
        Dismiss
      </button>
    </Notice>
  );
}

/** `linkedKey` was in the address when the page loaded. */
export function App({ linkedKey }: { linkedKey: string | null }) {
  const url = location.origin + location.pathname.replace(/\/?$/, "/");
  const { apiKey, refused, linkError, ...actions } = useSignIn(url, linkedKey);

  if (apiKey === undefined) {
    return (
      <main className="page">
        <Loading />
      </main>
    );
  }
  if (!apiKey) {
    const unknownKey = refused || statusOf(linkError) === 401;
    return <SignIn url={url} refused={unknownKey} onSignIn={actions.onSignIn} />;
  }
  return (
    <Connection url={url} apiKey={apiKey} onRefused={actions.onRefused}>
      <Session>
        <Shell
          notice={<FailedLink error={linkError} onDismiss={actions.dismissLinkError} />}
          onSignOut={actions.signOut}
        />
      </Session>
    </Connection>
  );
}
