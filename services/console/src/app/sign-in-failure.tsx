import type { SignInFailure as Failure } from "@tripmate/contracts";
import { leaveForSignIn, SIGN_IN_OUTCOME } from "../api/provider-trip.ts";
import { Notice } from "../ui/notice.tsx";

const ASK = "Ask whoever runs TripMate for your organisation";

const FAILURES: Record<Failure, { title: string; advice: string; isOfAccount?: true }> = {
  unavailable: { title: "Sign-in is unavailable", advice: "Try again in a moment." },
  expired: {
    title: "That sign-in has expired",
    advice: "It took too long, or was started in another tab or browser. Try again.",
  },
  denied: { title: "You were not signed in", advice: "Sign-in was cancelled, or not allowed." },
  failed: {
    title: "Sign-in failed",
    advice: "Try again. If that fails too, tell whoever runs TripMate.",
  },
  no_tenant: {
    title: "Your account belongs to no organisation here",
    advice: `${ASK} to add it.`,
    isOfAccount: true,
  },
  several_tenants: {
    title: "Your account belongs to several organisations here",
    advice: `${ASK} to give it just one.`,
    isOfAccount: true,
  },
  no_role: {
    title: "Your account has no role in TripMate",
    advice: `${ASK} to give you one.`,
    isOfAccount: true,
  },
};

/** Why the way back from the provider brought no session. */
export function SignInFailure() {
  const [, failure] = Object.entries(FAILURES).find(([code]) => code === SIGN_IN_OUTCOME) ?? [];
  if (!failure) return null;
  return (
    <Notice tone="bad" title={failure.title} alert>
      <p>{failure.advice}</p>
      {failure.isOfAccount && (
        <button
          type="button"
          className="button small"
          onClick={() => leaveForSignIn({ afresh: true })}
        >
          Use another account
        </button>
      )}
    </Notice>
  );
}
