import { PEOPLE_ROUTES, Requester } from "@tripmate/contracts";
import { HttpProblem, parseOrRefuse, type Api } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import { eraseRequester, openTripEngine, readTallies, reportOf } from "@tripmate/workflow";

export function addPeopleRoutes(api: Api, host: Host): void {
  const engine = host.shared(openTripEngine);

  api.route(PEOPLE_ROUTES.getReport, async ({ caller, query }) =>
    reportOf(await readTallies(engine, caller.tenant, query)),
  );

  api.route(PEOPLE_ROUTES.eraseRequester, async ({ caller, params }) => {
    const { tenant } = caller;
    const { id: requester } = parseOrRefuse(Requester.pick({ id: true }), params);
    const { isArchiveDown, ...erasure } = await eraseRequester(engine, { tenant, requester });
    host.log.info({ tenant, key_id: caller.id, ...erasure }, "erased a requester's runs");
    if (!isArchiveDown) return erasure;
    const detail =
      `The archive is unavailable, and may still hold this person's runs. ` +
      `Runs erased so far: ${erasure.runs_erased}. Try again shortly.`;
    const headers = { "retry-after": "1" };
    throw new HttpProblem(503, "archive_unavailable", detail, { extensions: erasure, headers });
  });
}
