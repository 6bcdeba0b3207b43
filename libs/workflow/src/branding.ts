// Each tenant's name, colour and logo, in one hash.
import { Logo, type Branding, type Plan } from "@tripmate/contracts";
import { defineScript, type Store } from "@tripmate/platform";
import type { SheetOptions } from "@tripmate/travel/render/html";

const keyOf = ({ prefix }: Store, tenant: string) => `${prefix}:branding:${tenant}`;

/** Takes fields and their values in turn. An empty value removes its field. */
const changeFields = defineScript(`
  for at = 1, #ARGV, 2 do
    if ARGV[at + 1] == "" then redis.call("HDEL", KEYS[1], ARGV[at])
    else redis.call("HSET", KEYS[1], ARGV[at], ARGV[at + 1]) end
  end
`);

export async function readBranding(store: Store, tenant: string): Promise<Branding> {
  const fields = await store.redis.hmget(keyOf(store, tenant), "name", "colour", "logo");
  const [name = null, colour = null, logo] = fields;
  return { name, colour, logo: logo ? Logo.parse(JSON.parse(logo)) : null };
}

type BrandingChange = { [Field in keyof Branding]?: Branding[Field] | undefined };

/** What is undefined stays, and what is null is removed. */
export async function changeBranding(store: Store, tenant: string, change: BrandingChange) {
  const stored = { ...change, logo: change.logo && JSON.stringify(change.logo) };
  const fields = Object.entries(stored).flatMap(([field, value]) =>
    value === undefined ? [] : [field, value ?? ""],
  );
  await changeFields(store.redis, [keyOf(store, tenant)], fields);
}

/** The page to hand to a traveller: the plan in the tenant's branding, as one HTML file. */
export async function travellersHtml(
  store: Store,
  tenant: string,
  plan: Plan,
  options: Omit<SheetOptions, "branding"> = {},
): Promise<string> {
  const [{ renderHtml }, branding] = await Promise.all([
    import("@tripmate/travel/render/html"),
    readBranding(store, tenant),
  ]);
  return renderHtml(plan, { ...options, branding });
}
