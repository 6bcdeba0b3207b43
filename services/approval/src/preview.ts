import { APPROVAL_ROUTES } from "@tripmate/contracts";
import { callWorker } from "@tripmate/engine";
import { tryLater, type Api } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import { PREVIEWS, viewApproval } from "@tripmate/workflow";
import { openApprovalFor } from "./access.ts";
import { decidedState } from "./decide.ts";
import { checkEdits } from "./edits.ts";
import { createPreviewLimiter } from "./preview-limits.ts";
import { closedRefusalOf, refusalOf } from "./refusal.ts";

const FAILURES = {
  no_worker: "No final agent is running",
  late: "No final agent answered in time",
  failed: "The final agent could not work it out",
};

type Parts = Parameters<typeof openApprovalFor>[0];

export function addPreviewRoute(api: Api, host: Host, parts: Parts): void {
  const limited = createPreviewLimiter(host.store);

  api.route(APPROVAL_ROUTES.previewEdits, async ({ caller, params, body }) => {
    const { snapshot, approval, viewer } = await openApprovalFor(parts, caller, params.id);
    const { run } = snapshot;
    const view = viewApproval(run, approval, viewer);
    if (view.status !== "pending") throw closedRefusalOf(view, run.meta);
    const takesEdits = view.allowed_actions.some((one) => one === "amend" || one === "revise");
    if (!takesEdits) throw refusalOf("amend", view, run.meta);

    const result = await limited(run, () => {
      const edited = checkEdits(body.edits, snapshot);
      const verdict = { action: "amend" as const, actor: "preview", feedback: null, ...edited };
      const decided = decidedState(run.meta, approval, verdict, Date.now());
      const call = { run: run.id, revision: approval.revision, decided };
      return callWorker({ host, engine: parts.engine }, PREVIEWS, call);
    });
    if ("output" in result) return result.output;
    const detail = `${FAILURES[result.failure]}, so there is no preview. Nothing was decided.`;
    throw tryLater(503, "preview_unavailable", detail, 5);
  });
}
