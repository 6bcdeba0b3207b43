import type { Role } from "./api/route.ts";
import type { Me } from "./api/tenants.ts";

/** A key has one role. A person may have two, as when they both submit and approve. */
export function hasRole({ role, person }: Pick<Me, "role" | "person">, wanted: readonly Role[]) {
  return (person?.roles ?? [role]).some((own) => wanted.includes(own));
}
