// Runs turbo, which skips what is up to date. It prints only if it fails, and sends no telemetry.
import { spawnSync } from "node:child_process";

const { status, stdout, stderr } = spawnSync("turbo run bundle --output-logs=errors-only", {
  shell: true,
  encoding: "utf8",
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
});
if (status !== 0) {
  console.error(stdout, stderr);
  process.exit(1);
}
