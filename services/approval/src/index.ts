import { hostDueSet } from "@tripmate/engine";
import { Api, isSignInRequired, listen } from "@tripmate/http";
import type { Service } from "@tripmate/platform";
import {
  expireQuestion,
  DUE_SETS,
  nextAlarmOf,
  openLinkSigner,
  openTripEngine,
  reportQuestion,
} from "@tripmate/workflow";
import { passTime } from "./decide.ts";
import { addInboxRoute } from "./inbox.ts";
import { addPreviewRoute } from "./preview.ts";
import { hostRehashing } from "./rehashing.ts";
import { reportClosing } from "./report.ts";
import { addApprovalRoutes } from "./routes.ts";

export const service: Service = async (host) => {
  const engine = host.shared(openTripEngine);
  const api = new Api(host);
  const signer = await host.shared(openLinkSigner);
  addInboxRoute(api, engine, signer);
  addApprovalRoutes(api, { engine, signer });
  addPreviewRoute(api, host, { engine, signer });
  hostRehashing(host, signer);

  hostDueSet(host, {
    key: engine.runs.keys.due(DUE_SETS.approval),
    async handle(id) {
      const snapshot = await engine.runs.read(id);
      if (!snapshot) return null;
      const isAsking = snapshot.run.status === "awaiting_input";
      const requiresSignIn = await isSignInRequired(host.store, snapshot.run.tenant);
      const updated = await engine.update(snapshot, (latest, context) =>
        isAsking
          ? expireQuestion(latest, context)
          : passTime(latest, { ...context, requiresSignIn }),
      );
      await (isAsking ? reportQuestion : reportClosing)(host.log, updated);
      return updated && nextAlarmOf(updated.snapshot.run);
    },
  });
  return listen(host, { api, port: { variable: "TRIPMATE_APPROVAL_PORT", fallback: 8081 } });
};
