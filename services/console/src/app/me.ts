import { MAY, type ApiKey } from "@tripmate/contracts";
import { createContext, use } from "react";

export const MeContext = createContext<ApiKey | null>(null);

/** The key that is signed in, and what its role allows. */
export function useMe() {
  const me = use(MeContext);
  if (!me) throw new Error("This component needs a signed-in key");
  const may = (permission: keyof typeof MAY) => MAY[permission].some((role) => role === me.role);
  return { ...me, may };
}
