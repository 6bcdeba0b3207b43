import { MAY, type Me } from "@tripmate/contracts";
import { hasRole } from "@tripmate/contracts/roles";
import { createContext, use } from "react";

export const MeContext = createContext<Me | null>(null);

/** The key or person that is signed in, and what their role allows. */
export function useMe() {
  const me = use(MeContext);
  if (!me) throw new Error("This component needs a signed-in key");
  const may = (permission: keyof typeof MAY) => hasRole(me, MAY[permission]);
  return { ...me, may };
}
