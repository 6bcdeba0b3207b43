import { HttpProblem, notFound, type Caller } from "@tripmate/http";
import { isRunId, type TripEngine, type TripSnapshot } from "@tripmate/workflow";

/** Another tenant's run is not found. */
export async function ownRun(engine: TripEngine, caller: Caller, id: string) {
  const snapshot = isRunId(id) ? await engine.runs.read(id) : null;
  if (snapshot?.run.tenant !== caller.tenant) throw notFound("run");
  return snapshot;
}

export function wrongStatus({ run }: TripSnapshot, code: string, rule: string): HttpProblem {
  const detail = `The run is ${run.status}, and ${rule}.`;
  return new HttpProblem(409, code, detail, { extensions: { run_status: run.status } });
}
