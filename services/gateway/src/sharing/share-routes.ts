import { SHARE_ROUTES, type Share } from "@tripmate/contracts";
import { HttpProblem, notFound, type Api } from "@tripmate/http";
import { readPublicUrl, type Host } from "@tripmate/platform";
import { iso, openTripEngine, shareRun, withdrawShare, type TripRun } from "@tripmate/workflow";
import { ownRun, wrongStatus } from "../own-run.ts";
import { sharedPathOf } from "./shared-pages.ts";

export function addShareRoutes(api: Api, host: Host): void {
  const engine = host.shared(openTripEngine);
  const publicUrl = readPublicUrl(host.env);

  function viewShare({ id, meta: { share }, expiresAt }: TripRun): Share {
    if (!share) throw new HttpProblem(404, "not_shared", "The run's plan has no link.");
    return {
      url: `${publicUrl}${sharedPathOf(id)}?token=${share.secret}`,
      created_at: iso(share.createdAt),
      expires_at: expiresAt === null ? null : iso(expiresAt),
    };
  }

  api.route(SHARE_ROUTES.shareRun, async ({ caller, params: { id } }) => {
    const updated = await engine.update(await ownRun(engine, caller, id), ({ run }, { now }) =>
      shareRun(run, now),
    );
    if (!updated) throw notFound("run");
    const { snapshot, changed } = updated;
    if (snapshot.run.status !== "completed") {
      throw wrongStatus(snapshot, "run_not_completed", "only a final plan can be shared");
    }
    if (changed) {
      host.log.info({ run_id: id, tenant: caller.tenant, key_id: caller.id }, "plan shared");
    }
    return viewShare(snapshot.run);
  });

  api.route(SHARE_ROUTES.getShare, async ({ caller, params: { id } }) => {
    const { run } = await ownRun(engine, caller, id);
    return viewShare(run);
  });

  api.route(SHARE_ROUTES.withdrawShare, async ({ caller, params: { id } }) => {
    const updated = await engine.update(await ownRun(engine, caller, id), ({ run }) =>
      withdrawShare(run),
    );
    if (updated?.changed) {
      host.log.info({ run_id: id, tenant: caller.tenant, key_id: caller.id }, "link withdrawn");
    }
    return undefined;
  });
}
