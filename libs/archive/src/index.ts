export { ARCHIVE_SET, openArchive, type DeliveryArchive } from "./archive.ts";
export { ArchivingRunStore } from "./archiving-run-store.ts";
export { Database } from "./database.ts";
export type { DeliveryVersion } from "./delivery-table.ts";
export { archiveOf, hostMover } from "./hosting.ts";
export { ArchiveSettings } from "./settings.ts";
export type { Figures, Tally } from "./summaries.ts";
