import { RUN_ROUTES, type TenantLimits } from "@tripmate/contracts";
import { hasEnded, isActive, withinInFlightLimit, type Paging } from "@tripmate/engine";
import {
  eventsSeen,
  HttpProblem,
  invalidFields,
  notFound,
  tryLater,
  type Api,
  type Caller,
} from "@tripmate/http";
import { sendCsv } from "@tripmate/http/csv";
import type { Host } from "@tripmate/platform";
import {
  answerQuestion,
  findUnknownAgent,
  INDEX,
  isRunId,
  listRuns,
  openQuestionOf,
  openTripEngine,
  readTravelPolicy,
  reportQuestion,
  RUN_COLUMNS,
  runCells,
  signatureOfCaller,
  submitTrip,
  viewEvent,
  viewRun,
  wasAnsweredWith,
  type LinkSigner,
  type TripSnapshot,
  type Viewer,
} from "@tripmate/workflow";
import { openHeadroomCheck } from "./headroom.ts";
import { idempotencyKeyIn, keyReused } from "./idempotency.ts";
import { ownRun, wrongStatus } from "./own-run.ts";
import { exportPlan } from "./plan-export.ts";
import { createWatcher } from "./watcher.ts";

function found<Value>(value: Value | null): Value {
  if (value === null) throw notFound("run");
  return value;
}

function answerRefusal(snapshot: TripSnapshot): HttpProblem {
  const open = openQuestionOf(snapshot.run);
  return open
    ? wrongStatus(snapshot, "question_not_open", `only question ${open.number} is open`)
    : wrongStatus(snapshot, "run_not_awaiting_input", "has no open question");
}

const tooManyRuns = ({ runs_in_flight }: TenantLimits) =>
  tryLater(429, "too_many_runs", `The tenant has its ${runs_in_flight} runs in flight.`, 5);

export function addRunRoutes(api: Api, host: Host, signer: LinkSigner): void {
  const engine = host.shared(openTripEngine);
  const checkHeadroom = host.shared(openHeadroomCheck);
  const viewerFor = (caller: Caller): Viewer => ({
    signer,
    links: caller.role === "submitter" ? "submitter" : "shared",
    credentials: { caller, link: null, requiresSignIn: caller.requiresSignIn },
  });
  const watcher = createWatcher(host, engine);

  api.route(RUN_ROUTES.createRun, async ({ caller, body, headers, response }) => {
    const { tenant, limits } = caller;
    const unknown = await findUnknownAgent(engine, body.agents ?? []);
    if (unknown) {
      const message = `must be one of ${unknown.known.join(", ")}`;
      throw invalidFields([{ path: ["agents", String(unknown.index)], message }]);
    }
    const [policy] = await Promise.all([
      readTravelPolicy(host.store, tenant),
      checkHeadroom(caller),
    ]);
    const idempotencyKey = idempotencyKeyIn(headers);
    const submitted = await submitTrip(engine, {
      tenant,
      limits,
      policy,
      request: body,
      submitter: caller,
      idempotencyKey,
    });
    switch (submitted.outcome) {
      case "key_reused":
        throw keyReused();
      case "too_many_runs":
        throw tooManyRuns(limits);
      default:
        response.location(`${api.publicPath}/v1/runs/${submitted.snapshot.run.id}`);
        if (submitted.outcome === "repeated") response.setHeader("idempotent-replayed", "true");
        return viewRun(submitted.snapshot, viewerFor(caller));
    }
  });

  api.route(RUN_ROUTES.listRuns, async ({ caller, query, response }) => {
    const { tenant } = caller;
    const { status, external_id } = query;
    const byStatus = status ? INDEX.status(tenant, status) : INDEX.all(tenant);
    const readPage = (paging: Paging) =>
      listRuns(engine, {
        ...query,
        ...paging,
        tenant,
        index: external_id ? INDEX.externalId(tenant, external_id) : byStatus,
        matches: (run) => !status || run.status === status,
      });
    if (query.format === "csv") {
      await sendCsv(response, { name: "runs", columns: RUN_COLUMNS, readPage, cellsOf: runCells });
      return undefined;
    }
    const page = await readPage(query);
    return {
      data: page.found.map((snapshot) => viewRun(snapshot, viewerFor(caller))),
      next_cursor: page.next,
    };
  });

  api.route(RUN_ROUTES.getRun, async ({ caller, params: { id }, query: { wait }, untilClosed }) => {
    const snapshot = await ownRun(engine, caller, id);
    if (wait === 0 || !isActive(snapshot.run)) return viewRun(snapshot, viewerFor(caller));
    return viewRun(found(await watcher.settled(id, wait, untilClosed())), viewerFor(caller));
  });

  api.route(RUN_ROUTES.streamRun, async (call) => {
    const { id } = call.params;
    const readContext = () => engine.runs.readRecord(id);
    const record = isRunId(id) ? await readContext() : null;
    if (record?.tenant !== call.caller.tenant) throw notFound("run");
    const after = eventsSeen(call.headers["last-event-id"], id);
    // 204 is how a browser's EventSource is told not to reconnect.
    if (hasEnded(record) && (await engine.runs.readEvents(id, after, 1)).length === 0) {
      return void call.response.status(204).end();
    }
    const following = { id, after, readContext, isOver: hasEnded };
    return watcher.stream(call, following, (event, run) =>
      viewEvent(run, event, viewerFor(call.caller)),
    );
  });

  api.route(RUN_ROUTES.getPlan, async ({ caller, params, query, response }) => {
    const snapshot = await ownRun(engine, caller, params.id);
    const { plan } = snapshot.state();
    if (!plan) throw wrongStatus(snapshot, "no_plan", "has no plan");
    response.setHeader("tripmate-run-status", snapshot.run.status);
    if (query.format === "json") return plan;
    await exportPlan(response, {
      engine,
      snapshot,
      plan,
      format: query.format,
      startDate: query.start_date,
    });
    return undefined;
  });

  api.route(RUN_ROUTES.answerRun, async ({ caller, params: { id }, body }) => {
    const updated = await engine.update(await ownRun(engine, caller, id), (snapshot, context) =>
      answerQuestion(snapshot, body, context),
    );
    await reportQuestion(engine.log, updated);
    const { snapshot } = found(updated);
    // Whether this call won or repeats the one that did, it is accepted.
    if (wasAnsweredWith(snapshot.run, body)) return viewRun(snapshot, viewerFor(caller));
    throw answerRefusal(snapshot);
  });

  api.route(RUN_ROUTES.cancelRun, async ({ caller, params: { id } }) => {
    await ownRun(engine, caller, id);
    const note = { cancelledBy: signatureOfCaller(caller) };
    const { snapshot } = found(await engine.cancel(id, { note }));
    if (snapshot.run.status === "cancelled") return viewRun(snapshot, viewerFor(caller));
    throw wrongStatus(snapshot, "run_ended", "a run that has ended cannot be cancelled");
  });

  api.route(RUN_ROUTES.retryRun, async ({ caller, params: { id } }) => {
    await ownRun(engine, caller, id);
    const { tenant, limits } = caller;
    const { snapshot, changed, refused } = found(
      await withinInFlightLimit(engine, { id, tenant, limit: limits.runs_in_flight }, (hasRoom) =>
        engine.retry(id, [hasRoom]),
      ),
    );
    if (refused) throw tooManyRuns(limits);
    if (changed) return viewRun(snapshot, viewerFor(caller));
    throw wrongStatus(snapshot, "run_not_failed", "only a failed run can be retried");
  });

  api.route(RUN_ROUTES.deleteRun, async ({ caller, params: { id } }) => {
    await ownRun(engine, caller, id);
    await engine.delete(id);
    return undefined;
  });
}
