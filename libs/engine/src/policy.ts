import { readSettings, setting, type Env } from "@tripmate/platform";
import { z } from "zod";

const EngineSettings = z.object({
  TRIPMATE_CONCURRENCY: setting.wholeNumber(1, 10_000).default(8),
  TRIPMATE_RETENTION_DAYS: setting.positiveNumber.default(30),
  TRIPMATE_STEP_ATTEMPTS: setting.wholeNumber(1, 100).default(5),
  TRIPMATE_STEP_TIMEOUT_SECONDS: setting.positiveNumber.max(864_000).optional(),
  TRIPMATE_RETRY_BASE_MS: setting.wholeNumber(1, 600_000).default(1000),
  TRIPMATE_AGENT_WAIT_SECONDS: setting.positiveNumber.max(86_400).default(300),
  TRIPMATE_LOCK_SECONDS: setting.positiveNumber.default(8),
});

/** Longer would give an expiry that cannot be written as a date. */
const MOST_DAYS = 1_000_000;

export interface Policy {
  concurrency: number;
  retentionMs: number;
  /** A step fails the run once this many attempts have thrown, or this many workers died on it. */
  maxFailures: number;
  maxCrashes: number;
  /** How long one attempt at a step may take. */
  stepTimeoutMs: number;
  retryBaseMs: number;
  maxRetryMs: number;
  /** How long a step may go on being postponed. */
  patienceMs: number;
  /** How long a run waits for an optional step, its time in the queue and its retries included. */
  optionalWaitMs: number;
  /** How long a silent worker keeps its job. */
  lockMs: number;
}

const MODEL_TIMEOUT_SETTING = /^TRIPMATE_MODEL(_\w+)?_TIMEOUT_SECONDS$/;
const DEFAULT_MODEL_TIMEOUT_SECONDS = 600;
/** A bad value is for the model's own settings to report. */
const ModelTimeout = z.coerce.number().max(86_400).catch(0);
/** A step asks up to three questions, each of them twice, and calls its tools besides. */
const MODEL_TIMEOUTS_PER_STEP = 10;

function defaultStepSeconds(env: Env): number {
  const names = Object.keys(env).filter((name) => MODEL_TIMEOUT_SETTING.test(name));
  const timeouts = names.map((name) => ModelTimeout.parse(env[name]));
  return MODEL_TIMEOUTS_PER_STEP * Math.max(DEFAULT_MODEL_TIMEOUT_SECONDS, ...timeouts);
}

export function readPolicy(env: Env): Policy {
  const settings = readSettings(EngineSettings, env);
  const stepSeconds = settings.TRIPMATE_STEP_TIMEOUT_SECONDS ?? defaultStepSeconds(env);
  return {
    concurrency: settings.TRIPMATE_CONCURRENCY,
    retentionMs: Math.ceil(Math.min(settings.TRIPMATE_RETENTION_DAYS, MOST_DAYS) * 86_400_000),
    maxFailures: settings.TRIPMATE_STEP_ATTEMPTS,
    maxCrashes: 5,
    stepTimeoutMs: Math.ceil(stepSeconds * 1000),
    retryBaseMs: settings.TRIPMATE_RETRY_BASE_MS,
    maxRetryMs: 60_000,
    patienceMs: 6 * 3_600_000,
    optionalWaitMs: Math.ceil(settings.TRIPMATE_AGENT_WAIT_SECONDS * 1000),
    lockMs: Math.ceil(settings.TRIPMATE_LOCK_SECONDS * 1000),
  };
}
