import { mkdirSync } from "node:fs";
import { cacheFolder, findProgram, runCommand } from "@tripmate/platform/programs";
import { chromium, type Browser } from "playwright-core";
import { lock } from "proper-lockfile";

/** Chromium without its windows, which are most of what opening a page costs. */
const HEADLESS_SHELL = "chromium-headless-shell";
const PROGRAMS = [HEADLESS_SHELL, "chromium", "chromium-browser", "google-chrome"];
const NO_CALLS_HOME = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const findChromium = () => process.env["CHROMIUM_PATH"] || findProgram(PROGRAMS, process.env);

/** Test files run side by side, so they take turns, and the second finds it installed. */
async function installChromium(): Promise<void> {
  if (process.getuid?.() !== 0) return;
  const folder = cacheFolder("chromium", process.env);
  mkdirSync(folder, { recursive: true });
  const release = await lock(folder, { retries: { forever: true, maxTimeout: 1000 } });
  if (!findChromium() && (await runCommand(["apt-get", "update"], process.env))) {
    const install = [
      "apt-get",
      "install",
      "-y",
      "--no-install-recommends",
      HEADLESS_SHELL,
    ] as const;
    await runCommand(install, process.env);
  }
  await release();
}

export async function launchChromium(): Promise<Browser> {
  if (!findChromium()) await installChromium();
  const executablePath = findChromium();
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM_PATH to it.");
  return chromium.launch({ executablePath, args: NO_CALLS_HOME });
}
