// How a plan reaches a traveller: in the tenant's branding, and by a read-only link.
import { z } from "zod";
import { MAY, text, Timestamp, type Route } from "./route.ts";
import { OfTenant } from "./tenants.ts";

export const LOGO_LIMITS = { bytes: 512 * 1024, pixelsASide: 4096 } as const;

export const Logo = z.object({
  data_url: z.string().regex(/^data:image\/(png|jpeg|gif|webp);base64,[\w+/=]+$/),
  width: z.int(),
  height: z.int(),
});
export type Logo = z.infer<typeof Logo>;

export const Branding = z
  .object({
    name: z.string().nullable(),
    colour: z.string().nullable().describe("As #rrggbb"),
    logo: Logo.nullable(),
  })
  .meta({ id: "Branding" });
export type Branding = z.infer<typeof Branding>;

export const BrandingRequest = z.strictObject({
  name: text(80).nullish(),
  colour: text(80).nullish().describe("Such as #0b6873, teal or rgb(11, 104, 115)"),
});
export type BrandingRequest = z.infer<typeof BrandingRequest>;

export const Share = z.object({
  url: z.string(),
  created_at: Timestamp,
  expires_at: Timestamp.nullable().describe("When the run's retention ends"),
});
export type Share = z.infer<typeof Share>;

const BRANDING = { path: "/v1/branding", roles: MAY.administer, query: OfTenant } as const;
const LOGO = { ...BRANDING, path: "/v1/branding/logo" } as const;
const SHARE = { path: "/v1/runs/{id}/share", roles: MAY.submit } as const;

export const BRANDING_ROUTES = {
  getBranding: {
    ...BRANDING,
    method: "get",
    summary: "The name, colour and logo on a tenant's plans",
    roles: MAY.read,
    status: 200,
    response: Branding,
  },
  setBranding: {
    ...BRANDING,
    method: "put",
    summary: "Set the name or the colour. One that is left out stays, and null removes it",
    body: BrandingRequest,
    example: { name: "Acme Travel", colour: "teal" },
    status: 200,
    response: Branding,
  },
  removeBranding: {
    ...BRANDING,
    method: "delete",
    summary: "Remove the name, the colour and the logo",
    status: 204,
  },
  setLogo: {
    ...LOGO,
    method: "put",
    summary: "Upload a PNG, JPEG, GIF or WebP logo of up to 0.5 MB",
    uploadBytes: LOGO_LIMITS.bytes,
    status: 200,
    response: Branding,
  },
  removeLogo: { ...LOGO, method: "delete", summary: "Remove the logo", status: 204 },
} as const satisfies Record<string, Route>;

export const SHARE_ROUTES = {
  shareRun: {
    ...SHARE,
    method: "put",
    summary: "Make a read-only link to the final plan, or get the one that it has",
    status: 200,
    response: Share,
  },
  getShare: {
    ...SHARE,
    method: "get",
    summary: "The plan's link. Without one, the answer is 404 `not_shared`",
    status: 200,
    response: Share,
  },
  withdrawShare: { ...SHARE, method: "delete", summary: "End the link for good", status: 204 },
} as const satisfies Record<string, Route>;
