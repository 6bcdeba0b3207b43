import { readSettings, setting, type Env } from "@tripmate/platform";
import { z } from "zod";
import { parseAllowance } from "./addresses.ts";
import { readMailSettings } from "./mail/settings.ts";

const TIME_TO_RECORD_MS = 5000;

const Allowance = z.string().transform((entry, context) => {
  const allowance = parseAllowance(entry);
  if (allowance) return allowance;
  context.addIssue("each entry must be a host, host:port, an address or a CIDR range");
  return z.NEVER;
});

const Settings = z.object({
  TRIPMATE_WEBHOOK_ALLOW: setting.list.pipe(z.array(Allowance)).default([]),
  TRIPMATE_WEBHOOK_TIMEOUT_SECONDS: setting.positiveNumber.default(15),
  // These add up to just over a day.
  TRIPMATE_WEBHOOK_RETRY_SECONDS: setting.list
    .pipe(z.array(z.string().transform(Number).pipe(z.number("must list numbers").positive())))
    .default([2, 5, 30, 120, 600, 1800, 3600, 7200, 14_400, 28_800, 32_400]),
});

export type NotifierSettings = ReturnType<typeof readNotifierSettings>;

export function readNotifierSettings(env: Env) {
  const settings = readSettings(Settings, env);
  const timeoutMs = Math.ceil(settings.TRIPMATE_WEBHOOK_TIMEOUT_SECONDS * 1000);
  return {
    allowances: settings.TRIPMATE_WEBHOOK_ALLOW,
    timeoutMs,
    leaseMs: timeoutMs + TIME_TO_RECORD_MS,
    delaysMs: settings.TRIPMATE_WEBHOOK_RETRY_SECONDS.map((seconds) => seconds * 1000),
    mail: readMailSettings(env),
  };
}
