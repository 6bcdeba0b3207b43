export const MB = 1024 * 1024;

/** What reading one document may take. docs/attachments.md states them. */
export const READING_LIMITS = {
  seconds: 15,
  memoryBytes: 300 * MB,
  unpackedBytes: 50 * MB,
  textBytes: 5 * MB,
  pdfPages: 500,
  sheets: 50,
} as const;
