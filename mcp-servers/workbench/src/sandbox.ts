// Starts Python inside bubblewrap. This file decides all that Python can see.
import { spawn } from "node:child_process";
import { basename } from "node:path";
import type { Duplex, Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { ASSETS, type Installation } from "./installation.ts";
import { seccompFilter } from "./seccomp.ts";
import { MB, type Limits } from "./settings.ts";

const SYSTEM_LIBRARIES = ["/lib", "/lib64", "/usr/lib", "/usr/lib64"];
const NOBODY = "65534";
const SECCOMP_FD = 3;
const INFO_FD = 4;
const LONGEST_COMPLAINT = 500;

const Info = z.object({ "child-pid": z.int().positive() });

export interface SandboxSpec {
  installation: Installation;
  limits: Limits;
}

export interface Sandbox {
  input: Writable;
  output: Readable;
  /** Resolves once nothing of it is left, with what bwrap or Python's start complained of. */
  ended: Promise<string>;
  /** Signals Python. Does nothing once it has ended. */
  signal(signal: NodeJS.Signals): void;
}

function bwrapArguments({ installation, limits }: SandboxSpec, attachments: string): string[] {
  const { python, libraries, packages, fontCache } = installation;
  const variables = {
    HOME: "/tmp",
    LANG: "C.UTF-8",
    LD_LIBRARY_PATH: libraries,
    MPLBACKEND: "Agg",
    MPLCONFIGDIR: "/tmp/matplotlib",
    OMP_NUM_THREADS: "1",
    OPENBLAS_NUM_THREADS: "1",
    PYTHONPATH: "/opt/packages",
  };
  return [
    ["--unshare-all", "--unshare-user", "--uid", NOBODY, "--gid", NOBODY, "--cap-drop", "ALL"],
    ["--die-with-parent", "--new-session", "--as-pid-1", "--hostname", "workbench"],
    ["--seccomp", String(SECCOMP_FD), "--info-fd", String(INFO_FD)],
    ...Object.entries(variables).map((variable) => ["--setenv", ...variable]),
    ...["/work", "/tmp"].map((path) => ["--size", String(limits.diskMb * MB), "--tmpfs", path]),
    ...SYSTEM_LIBRARIES.map((path) => ["--ro-bind-try", path, path]),
    ...[python, libraries].map((path) => ["--ro-bind", path, path]),
    ["--ro-bind", packages, variables.PYTHONPATH],
    ["--ro-bind", fontCache, `${variables.MPLCONFIGDIR}/${basename(fontCache)}`],
    ["--ro-bind", ASSETS, "/opt/workbench"],
    ["--ro-bind", attachments, "/attachments"],
    // No real devices: under a server run by root, Python would own them and could chmod them.
    ["--symlink", "/tmp/.null", "/dev/null"],
    ["--remount-ro", "/", "--chdir", "/work"],
    [python, "-S", "-X", "utf8", "/opt/workbench/repl.py", String(limits.memoryMb * MB)],
  ].flat();
}

/** `attachments` is a folder of the host, which Python sees read-only. */
export async function startSandbox(spec: SandboxSpec, attachments: string): Promise<Sandbox> {
  const filter = seccompFilter();
  const child = spawn(spec.installation.bwrap, bwrapArguments(spec, attachments), {
    env: {},
    stdio: ["pipe", "pipe", "pipe", "pipe", "pipe"],
  });
  let complaint = "";
  const complain = (words: string) => (complaint = (complaint + words).slice(-LONGEST_COMPLAINT));
  child.on("error", (error) => complain(error.message));
  child.stderr.setEncoding("utf8").on("data", complain);
  // A pipe breaks only when its other end is gone, which `ended` reports.
  for (const pipe of child.stdio) pipe?.on("error", () => undefined);
  const ended = new Promise<string>((resolve) => {
    child.once("close", () => resolve(complaint.trim()));
  });

  (child.stdio[SECCOMP_FD] as Duplex).end(filter).resume();
  const info = await text(child.stdio[INFO_FD] as Duplex).catch(() => "");
  if (!info) throw new Error((await ended) || "bwrap ended without a word");
  const pid = Info.parse(JSON.parse(info))["child-pid"];

  function signal(name: NodeJS.Signals): void {
    if (child.exitCode !== null || child.signalCode !== null) return;
    try {
      process.kill(pid, name);
    } catch {
      // It has just ended.
    }
  }
  return { input: child.stdin, output: child.stdout, ended, signal };
}
