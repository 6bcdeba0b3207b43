import { createSessionStore } from "@tripmate/http";
import type { Fleet } from "./harness/index.ts";

/** Gives a function that posts as a submitter who is signed in, without the provider's part. */
export async function signedInSubmitter(fleet: Fleet, tenant: string, email: string) {
  const person = {
    issuer: "https://login.example",
    subject: email,
    email,
    verified_names: [email],
    display_name: null,
    manager: "boss@corp.example",
    roles: ["submitter" as const],
  };
  const member = { tenant, role: "submitter" as const, name: email, person };
  const secret = await createSessionStore(fleet.store).start(member, 600_000);
  const headers = { cookie: `tripmate_session=${secret}`, origin: fleet.url };
  return async (path: string, body: object) => {
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    return (await fetch(fleet.url + path, request)).json();
  };
}
