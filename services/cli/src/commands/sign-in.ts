import type { Session } from "../fleet/client.ts";
import { printFields, printJson } from "../terminal/result.ts";
import type { JsonOption } from "./options.ts";

export interface SignInOptions extends JsonOption {
  readonly tenant?: string;
}

/** Prints the tenant's rule, after setting it if `required` is given. */
export async function rule({ client }: Session, options: SignInOptions, required?: boolean) {
  const query = { tenant: options.tenant };
  const signIn = await (required === undefined
    ? client.call("getSignIn", { query })
    : client.call("setSignIn", { query, body: { required } }));
  if (options.json) {
    printJson(signIn);
    return;
  }
  printFields({
    "Sign-in": signIn.available ? "set up" : "not set up for this tenant",
    Deciding: signIn.required ? "only when signed in" : "also by key or link",
  });
}
