import {
  callbackUrlOf,
  isSafeAddress,
  readSignInSettings,
} from "@tripmate/gateway/sign-in/settings";
import { messageOf, type Env } from "@tripmate/platform";
import { failure, type Finding } from "./finding.ts";

const name = "sign-in";

/** Reads the provider's discovery document. Only a real sign-in tries the client's id and secret. */
export async function checkSignIn(env: Env): Promise<Finding[]> {
  const settings = readSignInSettings(env);
  if (!settings) {
    const detail = "TRIPMATE_OIDC_ISSUER is not set, so people use keys and links";
    return [{ name, status: "off", detail }];
  }
  const { discover } = await import("@tripmate/gateway/sign-in/provider");
  try {
    await discover(settings);
  } catch (error) {
    const fix =
      "Start the provider, or set TRIPMATE_OIDC_ISSUER to the `issuer` that it publishes.";
    return [failure(name, `${settings.issuer} was not discovered: ${messageOf(error)}`, fix)];
  }
  const callbackUrl = callbackUrlOf(env);
  if (!isSafeAddress(callbackUrl)) {
    const detail = "session cookies would cross the network unencrypted";
    const fix = "Publish the fleet over https, and set TRIPMATE_PUBLIC_URL to that address.";
    return [{ name, status: "warning", detail, fix }];
  }
  return [{ name, status: "ok", detail: `the provider answers, and must allow ${callbackUrl}` }];
}
