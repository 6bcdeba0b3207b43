#!/usr/bin/env node
import { createRedactor, messageOf, SettingError } from "@tripmate/platform";
import { CommanderError } from "commander";
import { loadEnvFile } from "./env-file.ts";
import { EXIT, UsageError } from "./exit.ts";
import { runProgram } from "./program.ts";
import { printable } from "./terminal/text.ts";

function report(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  console.error(`tripmate: ${printable(createRedactor(process.env)(messageOf(error)))}`);
  return error instanceof SettingError || error instanceof UsageError ? EXIT.usage : EXIT.failed;
}

const flushed = (stream: NodeJS.WriteStream) => new Promise((done) => stream.write("", done));

const envFileProblems = loadEnvFile(process.env);
// A reader that went away, such as `head` or a killed parent, must not cut a shutdown short.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => undefined);
// The IPC channel of `tripmate up` closes when it dies, and its children must follow.
process.once("disconnect", () => process.kill(process.pid, "SIGTERM"));
if (process.send && !process.connected) process.exit(EXIT.failed);

const code = await runProgram(process.env, envFileProblems).catch(report);
await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
// Not left to the event loop: a connection that hung during the drain would hold it open.
process.exit(code);
