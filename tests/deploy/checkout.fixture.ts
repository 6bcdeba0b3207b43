// What the code says, for the deployment files to be checked against.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import {
  MCP_SERVERS,
  mcpUrlSetting,
  SERVICE_NAMES,
  SUPPLIERS,
  WORKBENCH,
} from "@tripmate/cli/registry";
import { CHECKOUT, readProductSource } from "../observability/repository.fixture.ts";

export { CHECKOUT };

export const run = promisify(execFile);
export const INSTALL_MS = 900_000;

export const ALL_MCP_SERVERS = [...MCP_SERVERS, SUPPLIERS, WORKBENCH];
export const WORKERS = SERVICE_NAMES.filter(
  (name) => !["gateway", "approval", "notifier"].includes(name),
);

/** The command line of each container, by its name. */
export const COMMANDS = Object.fromEntries<string[]>([
  ...SERVICE_NAMES.map((name): [string, string[]] => [name, ["serve", name]]),
  ...ALL_MCP_SERVERS.map((name): [string, string[]] => [
    `mcp-${name}`,
    ["mcp", name, "--port", "8000"],
  ]),
]);

const MODEL_USERS = {
  SUPERVISOR_AGENT: "supervisor",
  FLIGHT_AGENT: "flight-agent",
  HOTEL_AGENT: "hotel-agent",
  WEATHER_AGENT: "weather-agent",
  ITINERARY_AGENT: "itinerary-agent",
  FINAL_AGENT: "final-agent",
  ASSISTANT: "assistant",
};
const OWN_MODEL_KEYS = Object.fromEntries(
  Object.entries(MODEL_USERS).map(([agent, name]) => [`TRIPMATE_MODEL_${agent}_API_KEY`, [name]]),
);

const PROVIDER_KEYS = [
  "ANTHROPIC_API_KEY",
  "AZURE_OPENAI_API_KEY",
  "DEEPSEEK_API_KEY",
  "GEMINI_API_KEY",
  "GOOGLE_API_KEY",
  "GROQ_API_KEY",
  "MISTRAL_API_KEY",
  "OPENROUTER_API_KEY",
];
const ANY_MODEL_USER = [...Object.values(MODEL_USERS), "outside-agent"];

/** Who needs each secret. */
export const SECRETS: Record<string, string[]> = {
  ...OWN_MODEL_KEYS,
  ...Object.fromEntries(PROVIDER_KEYS.map((name) => [name, ANY_MODEL_USER])),
  TRIPMATE_MODEL_API_KEY: ANY_MODEL_USER,
  TRIPMATE_OIDC_CLIENT_SECRET: ["gateway"],
  OPENAI_API_KEY: [...ANY_MODEL_USER, "mcp-workbench"],
  AVIATION_STACK_API_KEY: ["flight-agent"],
  TAVILY_API_KEY: ["hotel-agent", "assistant"],
  OPEN_METEO_API_KEY: ["mcp-weather"],
  OPENWEATHER_API_KEY: ["mcp-weather"],
  TRIPMATE_IMAGE_API_KEY: ["mcp-workbench"],
  TRIPMATE_BOOTSTRAP_KEY: ["gateway", "approval"],
  TRIPMATE_SIGNING_SECRETS: ["gateway", "approval", "notifier"],
  TRIPMATE_SMTP_URL: ["notifier"],
  TRIPMATE_API_KEY: [],
};

export const secretsOf = (service: string): string[] =>
  Object.keys(SECRETS)
    .filter((name) => SECRETS[name]?.includes(service))
    .sort();

/** The files that a fresh clone would have, and those not yet committed. */
export async function checkoutFiles(): Promise<string[]> {
  const list = async (...flags: string[]) =>
    (await run("git", ["ls-files", "-z", ...flags], { cwd: CHECKOUT })).stdout.split("\0");
  const deleted = await list("--deleted");
  const files = await list("--cached", "--others", "--exclude-standard");
  return files.filter((file) => file && !deleted.includes(file));
}

/** Upper-case words joined by underscores, as the key of a schema or in quotes. */
const SETTING = /(?<=^ +|\{ |")[A-Z]+(?:_[A-Z]+)+(?=[:"])/gm;

/** Every setting that the product reads. */
export function settingsInCode(): string[] {
  const written = readProductSource().match(SETTING) ?? [];
  const madeAtRunTime = [
    ...ALL_MCP_SERVERS.map(mcpUrlSetting),
    ...Object.keys(OWN_MODEL_KEYS),
    "TRIPMATE_MODEL_API_KEY",
  ];
  return [...new Set([...written, ...madeAtRunTime])];
}
