import { useMemo, type ReactNode } from "react";
import useSWR from "swr";
import { Connection, useClient } from "../api/connection.tsx";
import { describeError, statusOf } from "../api/errors.ts";
import { useTask } from "../api/use-task.ts";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Loaded, Loading } from "../ui/states.tsx";
import { draftsOf } from "./drafts-owner.ts";
import { DraftsContext } from "./drafts.ts";
import { MeContext } from "./me.ts";
import { Shell } from "./shell.tsx";
import { SignIn } from "./sign-in.tsx";
import { useSession } from "./use-session.ts";
import { useSignIn } from "./use-sign-in.ts";

/** A page that asks the server nothing else learns this soon that its key or session has ended. */
const KEY_CHECK_MS = 15_000;

function SignedIn({ children }: { children: ReactNode }) {
  const client = useClient();
  const me = useSWR("me", () => client.call("whoAmI"), { refreshInterval: KEY_CHECK_MS });
  const { id, person } = me.data ?? {};
  const subject = person?.subject;
  const drafts = useMemo(() => (id ? draftsOf(subject) : null), [id, subject]);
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

  const session = useSession(url);
  const leaving = useTask();
  const signOut = () => leaving.start(() => session.end().then(actions.signOut));

  if (apiKey === undefined || (!apiKey && session.state === "unknown")) {
    return (
      <main className="page">
        <Loading />
      </main>
    );
  }
  if (!apiKey && session.state !== "open") {
    const unknownKey = refused || statusOf(linkError) === 401;
    return (
      <SignIn
        url={url}
        refused={unknownKey}
        hasEnded={session.state === "ended"}
        onSignIn={actions.onSignIn}
      />
    );
  }
  return (
    <Connection
      url={url}
      apiKey={apiKey ?? undefined}
      onRefused={apiKey ? actions.onRefused : session.onRefused}
    >
      <SignedIn>
        <Shell
          notice={
            <>
              <FailedLink error={linkError} onDismiss={actions.dismissLinkError} />
              <ErrorNotice error={leaving.error} />
            </>
          }
          onSignOut={signOut}
        />
      </SignedIn>
    </Connection>
  );
}
