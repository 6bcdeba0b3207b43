import type { Me } from "@tripmate/contracts";
import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import "../styles/account.css";

interface WhoProps {
  me: Me;
  onSignOut: () => void;
  /** Set before the sign-out button. */
  children?: ReactNode;
}

/** Who is signed in, at the end of the top bar. */
export function Who({ me, onSignOut, children }: WhoProps) {
  return (
    <>
      <p className="who">
        <bdi>{me.name}</bdi>
        <span>
          {me.role} · {me.tenant}
        </span>
      </p>
      {children}
      <button className="icon-button" aria-label="Sign out" title="Sign out" onClick={onSignOut}>
        <LogOut />
      </button>
    </>
  );
}
