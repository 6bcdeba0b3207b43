// What becomes of a query parameter that its route does not declare.
import type { Route } from "@tripmate/contracts";
import { z } from "zod";
import { invalidFields } from "./problem.ts";

/**
 * These ask for no filter: the client's link token, paging of a list that has a single page,
 * and what caches, proxies and trackers add.
 */
const HARMLESS =
  /^(token|limit|cursor|_|t|ts|timestamp|v|cb|cache_?bust(er)?|no_?cache|rand(om)?|api-version|utm_\w+)$/i;
const NAMES_A_TENANT = /tenant/i;

const isList = ({ response }: Route) =>
  response instanceof z.ZodObject && "next_cursor" in response.shape;

const isFleetWide = ({ roles }: Route) => roles.every((role) => role === "operator");

/**
 * Gives a check that refuses what would mislead if it were ignored: a tenant that the route will
 * not act for, and any unknown name on a list or on a route that can act for another tenant.
 */
export function queryCheckFor(route: Route) {
  const declared = Object.keys(route.query?.shape ?? {});
  const takesTenant = declared.includes("tenant");
  const isStrict = takesTenant || isList(route);
  const known = declared.length > 0 ? `It takes ${declared.join(", ")}` : "It takes none";

  function faultOf(name: string, value: unknown, ownTenant: string): string | null {
    if (declared.includes(name)) return null;
    if (NAMES_A_TENANT.test(name) && !takesTenant) {
      if (isFleetWide(route)) return "cannot be named here, since this route serves all tenants";
      if (value === ownTenant) return null;
      return "cannot be chosen here. This route acts for the key's own tenant, so use a key of the other one";
    }
    if (!isStrict || HARMLESS.test(name)) return null;
    return `is not a parameter of this route. ${known}`;
  }

  return (query: Record<string, unknown>, ownTenant: string): void => {
    for (const [name, value] of Object.entries(query)) {
      const message = faultOf(name, value, ownTenant);
      if (message) throw invalidFields([{ path: [name.slice(0, 80)], message }]);
    }
  };
}
