import { localUrl } from "@tripmate/http/local-url";
import { readSettings, setting, type Env } from "@tripmate/platform";
import { freePort } from "@tripmate/platform/ports";
import { z } from "zod";

const AddressSettings = z.object({
  TRIPMATE_HOST: z.string().default("127.0.0.1"),
  TRIPMATE_PORT: setting.port.default(8080),
  TRIPMATE_APPROVAL_PORT: setting.port.default(8081),
  TRIPMATE_APPROVAL_URL: z.string().optional(),
  TRIPMATE_PUBLIC_URL: z.string().optional(),
});

/** Fixes the ports before any service starts, since links and forwarding name them. */
export async function chooseAddresses(env: Env): Promise<{ gatewayUrl: string; env: Env }> {
  const settings = readSettings(AddressSettings, env);
  const gatewayPort = settings.TRIPMATE_PORT || (await freePort());
  const approvalPort = settings.TRIPMATE_APPROVAL_PORT || (await freePort());
  const gatewayUrl = localUrl(settings.TRIPMATE_HOST, gatewayPort);
  const approvalUrl = localUrl(settings.TRIPMATE_HOST, approvalPort);
  return {
    gatewayUrl,
    env: {
      TRIPMATE_PORT: String(gatewayPort),
      TRIPMATE_APPROVAL_PORT: String(approvalPort),
      TRIPMATE_APPROVAL_URL: settings.TRIPMATE_APPROVAL_URL ?? approvalUrl,
      TRIPMATE_PUBLIC_URL: settings.TRIPMATE_PUBLIC_URL ?? gatewayUrl,
    },
  };
}
