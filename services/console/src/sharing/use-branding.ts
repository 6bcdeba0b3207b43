import type { Branding } from "@tripmate/contracts";
import useSWR from "swr";
import { useClient } from "../api/connection.tsx";

export function useBranding() {
  const client = useClient();
  return useSWR<Branding, unknown>("branding", () => client.call("getBranding"));
}
