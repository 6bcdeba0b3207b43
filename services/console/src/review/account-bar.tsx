import useSWR from "swr";
import { leaveForSignIn } from "../api/provider-trip.ts";
import { endSession, readSession } from "../api/session.ts";
import { useTask } from "../api/use-task.ts";
import { forgetDrafts } from "../app/drafts.ts";
import { SignInFailure } from "../app/sign-in-failure.tsx";
import { signOutEveryTab } from "../app/stored-key.ts";
import { Who } from "../app/who.tsx";
import { Brand } from "../ui/brand.tsx";
import { ErrorNotice } from "../ui/notice.tsx";

/** The top of a review link's page, on a fleet where people can sign in. */
export function AccountBar({ url }: { url: string }) {
  const { data: me } = useSWR("session", () => readSession(url));
  const task = useTask();

  async function signOut() {
    await endSession(url);
    signOutEveryTab();
    forgetDrafts();
    location.reload();
  }

  return (
    <header>
      <div className="top-bar">
        <Brand />
        {me && <Who me={me} onSignOut={() => task.start(signOut)} />}
        {me === null && (
          <button className="button small" onClick={() => leaveForSignIn()}>
            Sign in
          </button>
        )}
      </div>
      <div className="account-notices">
        <SignInFailure />
        <ErrorNotice error={task.error} />
      </div>
    </header>
  );
}
