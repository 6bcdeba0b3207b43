import { BrandingRequest, type Branding } from "@tripmate/contracts";
import { COLOUR_FAULT, readColour } from "@tripmate/travel/render/colours";
import { UsageError } from "../exit.ts";
import type { Session } from "../fleet/client.ts";
import { openFile } from "../terminal/open-file.ts";
import { printFields, printJson } from "../terminal/result.ts";
import { say } from "../terminal/text.ts";
import { parseOptions, type JsonOption } from "./options.ts";

export interface BrandingOptions extends JsonOption {
  readonly tenant?: string;
  readonly name?: string;
  readonly colour?: string;
  readonly color?: string;
  readonly logo?: string;
}

function printBranding(branding: Branding, { json }: JsonOption): void {
  const { name, colour, logo } = branding;
  const size = logo && `${logo.width} × ${logo.height} pixels`;
  if (json) printJson(branding);
  else if (name || colour || logo) printFields({ Name: name, Colour: colour, Logo: size });
  else say("There is no branding, so plans are plain.");
}

export async function show({ client }: Session, options: BrandingOptions): Promise<void> {
  printBranding(await client.call("getBranding", { query: { tenant: options.tenant } }), options);
}

const noneIfEmpty = (typed: string | undefined) => (typed?.trim() === "" ? null : typed);

async function openLogo(path: string): Promise<Blob> {
  if (/^https?:\/\//i.test(path)) {
    throw new UsageError("--logo takes a file. Save the picture first.");
  }
  return openFile(path);
}

/** The colour is checked here and the logo goes first, so that a refusal of either changes nothing. */
export async function set({ client }: Session, options: BrandingOptions): Promise<void> {
  const { tenant, name, color, colour = color, logo } = options;
  if ([name, colour, logo].every((value) => value === undefined)) {
    throw new UsageError("Give --name, --colour or --logo.");
  }
  const body = parseOptions(BrandingRequest, {
    name: noneIfEmpty(name),
    colour: noneIfEmpty(colour),
  });
  if (body.colour && !readColour(body.colour)) throw new UsageError(`--colour ${COLOUR_FAULT}.`);
  const query = { tenant };
  if (logo) await client.call("setLogo", { query, body: await openLogo(logo) });
  else if (logo === "") await client.call("removeLogo", { query });
  printBranding(await client.call("setBranding", { query, body }), options);
}

export async function remove({ client }: Session, { tenant, json }: BrandingOptions) {
  await client.call("removeBranding", { query: { tenant } });
  if (json) printJson({ removed: true });
  else say("Removed. Plans are plain from now on.");
}
