import { Counter } from "prom-client";

export const runsArchived = new Counter({
  name: "tripmate_runs_archived_total",
  help: "Runs that moved from Redis to the archive",
});

export const archiveErrors = new Counter({
  name: "tripmate_archive_errors_total",
  help: "Statements that the archive's database did not carry out",
});
