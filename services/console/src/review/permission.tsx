import type { Approval } from "@tripmate/contracts";
import { Lock } from "lucide-react";
import { leaveForSignIn, SIGN_IN_OUTCOME, SIGN_IN_URL } from "../api/provider-trip.ts";
import { Notice } from "../ui/notice.tsx";
import { ACTIONS } from "./actions.ts";

/** The open actions that the server would take from this viewer. */
export const permittedActions = ({ permission, allowed_actions }: Approval) =>
  permission?.actions ?? allowed_actions;

/** Why this viewer has fewer buttons than the draft allows, or none. */
export function WhyNotPermitted({ approval: { permission } }: { approval: Approval }) {
  if (!permission?.refusal) return null;
  const left = permission.actions.map((action) => ACTIONS[action].name.toLowerCase());
  // Somebody who has just signed in and is still refused has used another tenant's account.
  const afresh = SIGN_IN_OUTCOME === "ok";
  return (
    <Notice tone="info" icon={Lock} title={permission.refusal.detail}>
      {left.length > 0 && <p>You can still {left.join(" or ")} it.</p>}
      {permission.refusal.code === "sign_in_required" && SIGN_IN_URL && (
        <button className="button small primary" onClick={() => leaveForSignIn({ afresh })}>
          {afresh ? "Sign in with another account" : "Sign in to decide"}
        </button>
      )}
    </Notice>
  );
}
