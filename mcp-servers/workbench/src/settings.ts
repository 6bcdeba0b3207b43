import { resolve } from "node:path";
import { readSettings, setting, type Env } from "@tripmate/platform/settings";
import { cacheFolder } from "@tripmate/platform/programs";
import { z } from "zod";

export const MB = 1024 * 1024;

const Settings = z.object({
  TRIPMATE_WORKBENCH_DIR: z.string().optional(),
  TRIPMATE_WORKBENCH_CALL_SECONDS: setting.wholeNumber(1, 600).default(60),
  TRIPMATE_WORKBENCH_MEMORY_MB: setting.wholeNumber(512, 65_536).default(1024),
  TRIPMATE_WORKBENCH_DISK_MB: setting.wholeNumber(1, 16_384).default(64),
  TRIPMATE_WORKBENCH_INTERPRETERS: setting.wholeNumber(1, 256).default(8),
  TRIPMATE_WORKBENCH_IDLE_SECONDS: setting.wholeNumber(1, 86_400).default(1800),
});

export interface Limits {
  callSeconds: number;
  memoryMb: number;
  /** For the working directory, and again for /tmp. */
  diskMb: number;
  interpreters: number;
  idleSeconds: number;
}

/** `folder` holds the Python environment. */
export function readWorkbenchSettings(env: Env): { folder: string; limits: Limits } {
  const settings = readSettings(Settings, env);
  return {
    folder: resolve(settings.TRIPMATE_WORKBENCH_DIR ?? cacheFolder("workbench", env)),
    limits: {
      callSeconds: settings.TRIPMATE_WORKBENCH_CALL_SECONDS,
      memoryMb: settings.TRIPMATE_WORKBENCH_MEMORY_MB,
      diskMb: settings.TRIPMATE_WORKBENCH_DISK_MB,
      interpreters: settings.TRIPMATE_WORKBENCH_INTERPRETERS,
      idleSeconds: settings.TRIPMATE_WORKBENCH_IDLE_SECONDS,
    },
  };
}
