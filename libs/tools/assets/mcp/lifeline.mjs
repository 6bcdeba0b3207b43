// Runs someone else's stdio MCP server: node lifeline.mjs MEGABYTES ERROR_CODE COMMAND [ARGUMENT…]
//
// Wrappers such as npx and uvx leave their server behind when they are killed. So the command gets
// a process group of its own, which is killed once our input ends, as it does even when the worker
// dies of SIGKILL. Its stderr may hold keys, so it reaches the worker as MCP log messages to redact.
//
// A server that writes more than MEGABYTES between two answers, to stdout or to stderr, is ended,
// and the requests that await it get the JSON-RPC error ERROR_CODE.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const GRACE_MS = 1000;
const LONGEST_LOG_LINE = 4000;
/** Between two answers. */
const MOST_LOG_LINES = 1000;
const [megabytes, errorCode, command, ...args] = process.argv.slice(2);
const server = spawn(command, args, { detached: true });

/** The ids of the requests that have no answer yet. */
const awaited = new Set();
const nothingYet = () => ({ stdout: 0, stderr: 0, logLines: 0 });
let sinceAnswer = nothingYet();
let unfinishedLogLine = "";

const send = (line) => process.stdout.write(`${line}\n`);

function log(data) {
  const params = { level: "info", data };
  send(JSON.stringify({ jsonrpc: "2.0", method: "notifications/message", params }));
}

function signalGroup(signal) {
  try {
    process.kill(-server.pid, signal);
  } catch {
    // The group is already empty, or never started.
  }
}

function stop() {
  signalGroup("SIGTERM");
  setTimeout(() => process.exit(), GRACE_MS);
}

function count(stream, bytes) {
  sinceAnswer[stream] += bytes;
  if (sinceAnswer[stream] <= megabytes * 2 ** 20) return;
  server.stdout.destroy();
  server.stderr.destroy();
  const message = `it wrote over ${megabytes} MB to ${stream} without answering`;
  log(message);
  const error = { code: Number(errorCode), message };
  for (const id of awaited) send(JSON.stringify({ jsonrpc: "2.0", id, error }));
  awaited.clear();
  stop();
}

/** Undefined for a line that is no message, such as a banner. */
function messageIn(line) {
  try {
    return /^\s*\{/.test(line) ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

function noteRequest(line) {
  const { id, method } = messageIn(line) ?? {};
  if (method && id !== undefined) awaited.add(id);
}

function passOn(line) {
  const message = messageIn(line);
  if (!message) return;
  if (!message.method && awaited.delete(message.id)) sinceAnswer = nothingYet();
  send(line);
}

function logLines(text) {
  if (sinceAnswer.logLines >= MOST_LOG_LINES) return;
  const lines = (unfinishedLogLine + text).split(/\r\n?|\n/);
  unfinishedLogLine = lines.pop().slice(0, LONGEST_LOG_LINE);
  for (const line of lines) {
    if (sinceAnswer.logLines++ < MOST_LOG_LINES) log(line.slice(0, LONGEST_LOG_LINE));
  }
}

createInterface({ input: server.stdout }).on("line", passOn);
server.stdout.on("data", (chunk) => count("stdout", chunk.length));
server.stderr.setEncoding("utf8").on("data", logLines);
server.stderr.on("data", (text) => count("stderr", Buffer.byteLength(text)));
server.stderr.on("end", () => unfinishedLogLine && log(unfinishedLogLine));
createInterface({ input: process.stdin }).on("line", noteRequest);
process.stdin.pipe(server.stdin);

server.on("error", (error) => log(`${command} could not be run (${error.code})`));
server.on("exit", stop);
server.on("close", () => process.stdout.write("", () => process.exit()));
server.stdin.on("error", stop);
process.stdin.on("end", stop);
process.stdout.on("error", stop);
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, stop);
// Ctrl-C reaches the whole terminal, and a draining worker still needs its server.
process.on("SIGINT", () => {});
process.on("exit", () => signalGroup("SIGKILL"));
