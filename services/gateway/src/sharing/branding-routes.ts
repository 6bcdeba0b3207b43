import { BRANDING_ROUTES } from "@tripmate/contracts";
import { invalidFields, type Api } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import { changeBranding, readBranding } from "@tripmate/workflow";
import { tenantFor } from "../tenants.ts";

async function colourFrom(typed: string): Promise<string> {
  const { COLOUR_FAULT, readColour } = await import("@tripmate/travel/render/colours");
  const colour = readColour(typed);
  if (!colour) throw invalidFields([{ path: ["colour"], message: COLOUR_FAULT }]);
  return colour;
}

export function addBrandingRoutes(api: Api, { store }: Host): void {
  api.route(BRANDING_ROUTES.getBranding, ({ caller, query }) =>
    readBranding(store, tenantFor(caller, query)),
  );

  api.route(BRANDING_ROUTES.setBranding, async ({ caller, query, body }) => {
    const tenant = tenantFor(caller, query);
    const colour = body.colour && (await colourFrom(body.colour));
    await changeBranding(store, tenant, { name: body.name, colour });
    return readBranding(store, tenant);
  });

  api.route(BRANDING_ROUTES.removeBranding, async ({ caller, query }) => {
    await changeBranding(store, tenantFor(caller, query), { name: null, colour: null, logo: null });
    return undefined;
  });

  api.route(BRANDING_ROUTES.setLogo, async ({ caller, query, body }) => {
    const tenant = tenantFor(caller, query);
    const { readLogo } = await import("./logo.ts");
    await changeBranding(store, tenant, { logo: readLogo(body.bytes) });
    return readBranding(store, tenant);
  });

  api.route(BRANDING_ROUTES.removeLogo, async ({ caller, query }) => {
    await changeBranding(store, tenantFor(caller, query), { logo: null });
    return undefined;
  });
}
