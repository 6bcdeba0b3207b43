import { serveLane } from "@tripmate/engine";
import { Api, listen } from "@tripmate/http";
import type { Service } from "@tripmate/platform";
import { LANES, nextAlarmOf, openLinkSigner, openTripEngine } from "@tripmate/workflow";
import { passTime } from "./decide.ts";
import { reportClosing } from "./report.ts";
import { addApprovalRoutes } from "./routes.ts";

export const service: Service = async (host) => {
  const engine = host.shared(openTripEngine);
  const api = new Api(host);
  addApprovalRoutes(api, { engine, signer: await host.shared(openLinkSigner) });

  host.onDrain(
    serveLane(host.store, host.log, {
      key: engine.runs.keys.due(LANES.approval),
      async handle(id) {
        const updated = await engine.update(id, passTime);
        await reportClosing(host.log, updated);
        return updated && nextAlarmOf(updated.snapshot.run.meta);
      },
    }),
  );
  return listen(host, { api, port: { variable: "TRIPMATE_APPROVAL_PORT", fallback: 8081 } });
};
