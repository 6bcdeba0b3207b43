const RUN_ID = /^run_[0-9a-f]{32}$/;
const APPROVAL_ID = /^apr_([0-9a-f]{32})_([1-9]\d{0,3})$/;

export const isRunId = (id: string) => RUN_ID.test(id);

/** An approval's id names its run and revision, so it needs no index of its own. */
export const approvalIdOf = (runId: string, revision: number) =>
  `${runId.replace("run_", "apr_")}_${revision}`;

export function parseApprovalId(id: string): { runId: string; revision: number } | null {
  const [, run, revision] = APPROVAL_ID.exec(id) ?? [];
  return run ? { runId: `run_${run}`, revision: Number(revision) } : null;
}

/** An event's id ends in its place in the run's history, from which a stream resumes. */
export const eventIdOf = (runId: string, number: number) =>
  `${runId.replace("run_", "evt_")}_${number}`;
