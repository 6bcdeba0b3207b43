/** The exit codes that scripts may rely on. docs/cli.md lists them. */
export const EXIT = {
  ok: 0,
  failed: 1,
  usage: 2,
  blocked: 3,
  notApproved: 4,
  undecided: 5,
} as const;

/** The command line is wrong, and the message says how. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
