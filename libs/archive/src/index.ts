export { ARCHIVE_SET, openArchive } from "./archive.ts";
export { ArchivingRunStore } from "./archiving-run-store.ts";
export { Database } from "./database.ts";
export { hasArchive, hostMover } from "./hosting.ts";
export { ArchiveSettings } from "./settings.ts";
export type { Figures, Tally } from "./summaries.ts";
