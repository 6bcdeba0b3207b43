import { TripMateClient } from "@tripmate/client/client";
import { useState } from "react";
import { statusOf } from "../api/errors.ts";
import { leaveForSignIn, SIGN_IN_URL } from "../api/provider-trip.ts";
import { useTask } from "../api/use-task.ts";
import { Brand } from "../ui/brand.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { useTitle } from "../ui/use-title.ts";
import { keyIn } from "./pasted-key.ts";
import { SignInFailure } from "./sign-in-failure.tsx";
import { storeKey } from "./stored-key.ts";

interface SignInProps {
  url: string;
  /** Whether the key that was in use has just been refused. */
  refused: boolean;
  /** Whether the session that was in use has ended. */
  hasEnded: boolean;
  onSignIn: () => void;
}

function WithProvider({ hasEnded }: { hasEnded: boolean }) {
  return (
    <>
      <SignInFailure />
      {hasEnded && <Notice tone="info" title="Your session has ended. Sign in again to go on." />}
      <button type="button" className="button primary" onClick={() => leaveForSignIn()}>
        Use your work account
      </button>
      <p className="or">or</p>
    </>
  );
}

export function SignIn({ url, refused, hasEnded, onSignIn }: SignInProps) {
  const [pasted, setPasted] = useState("");
  const [remember, setRemember] = useState(false);
  const task = useTask();
  const unknownKey = task.error ? statusOf(task.error) === 401 : refused;
  useTitle("Sign in");

  async function signIn() {
    const apiKey = keyIn(pasted);
    await new TripMateClient({ url, apiKey }).call("whoAmI");
    storeKey(apiKey, { remember });
    onSignIn();
  }

  return (
    <main className="sign-in">
      <Brand />
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          task.start(signIn);
        }}
      >
        <h1>Sign in</h1>
        {SIGN_IN_URL && <WithProvider hasEnded={hasEnded} />}
        <p className="muted">
          Paste an API key, or open the link that <code>tripmate up</code> prints.
        </p>
        <label className="field">
          API key
          <input
            type="password"
            autoComplete="current-password"
            required
            value={pasted}
            onChange={(event) => setPasted(event.target.value)}
          />
        </label>
        <label className="tick">
          <input type="checkbox" checked={remember} onChange={() => setRemember(!remember)} />
          Stay signed in on this device
        </label>
        {unknownKey ? (
          <Notice tone="bad" title="That key is unknown, or has been revoked." alert />
        ) : (
          <ErrorNotice error={task.error} />
        )}
        <button className={SIGN_IN_URL ? "button" : "button primary"} aria-busy={task.busy}>
          {SIGN_IN_URL ? "Sign in with the key" : "Sign in"}
        </button>
      </form>
    </main>
  );
}
