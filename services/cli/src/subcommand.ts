import type { Command } from "commander";

/** For an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

/** A command under `group` that takes --json. */
export const subcommand = (group: Command, usage: string, description: string) =>
  group.command(usage).description(description).option("--json", "print JSON, alone on stdout");

/** One that prints a list, a page at a time. */
export const pagedSubcommand = (group: Command, usage: string, description: string) =>
  subcommand(group, usage, description)
    .option("--limit <count>", "how many, up to 100 (default: 20)")
    .option("--cursor <cursor>", "where the page before ended");
