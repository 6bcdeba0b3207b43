// Runs someone else's stdio MCP server: node lifeline.mjs COMMAND [ARGUMENT…]
//
// Wrappers such as npx and uvx leave their server behind when they are killed. So the command gets
// a process group of its own, which is killed once our input ends, as it does even when the worker
// dies of SIGKILL. Its stderr may hold keys, so it reaches the worker as MCP log messages to redact.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const GRACE_MS = 1000;
const [command, ...args] = process.argv.slice(2);
const server = spawn(command, args, { detached: true });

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

createInterface({ input: server.stdout }).on("line", send);
createInterface({ input: server.stderr }).on("line", log);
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
