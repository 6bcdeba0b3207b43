import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { mcpUrlSetting, SERVICE_NAMES } from "@tripmate/cli/registry";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import {
  ALL_MCP_SERVERS,
  CHECKOUT,
  COMMANDS,
  INSTALL_MS,
  SECRETS,
  secretsOf,
  settingsInCode,
  WORKERS,
} from "./checkout.fixture.ts";
import { composeConfig } from "./compose.fixture.ts";
import { readDockerignore } from "./image.fixture.ts";

const AGENT = "outside-agent";
const PROFILES = {
  agent: [AGENT],
  archive: ["postgres"],
  suppliers: ["mcp-suppliers"],
  workbench: ["mcp-workbench"],
  ollama: ["ollama"],
  tracing: ["jaeger"],
  dashboards: ["grafana", "prometheus"],
};
let plain, everything;

const namesWhere = ({ services }, matches) =>
  Object.keys(services).filter((name) => matches(services[name], name));
const ours = ({ services }) => Object.entries(services).filter(([, service]) => service.build);
const neighboursOf = (name) =>
  namesWhere(everything, ({ networks }, other) => {
    const own = Object.keys(everything.services[name].networks);
    return other !== name && own.some((network) => network in networks);
  });

beforeAll(async () => {
  plain = await composeConfig();
  everything = await composeConfig(["*"]);
}, INSTALL_MS);

test("with no .env it runs every service and MCP server, and warns of nothing", () => {
  const commands = ours(everything).map(([name, { command }]) => [name, command]);
  expect(Object.fromEntries(commands)).toEqual({
    ...COMMANDS,
    [AGENT]: ["serve", "/app/agents/carbon-agent.mjs"],
  });
  expect(plain.warnings + everything.warnings).toBe("");
  expect(namesWhere(plain, ({ build }) => !build)).toEqual(["redis"]);
  expect(namesWhere(everything, ({ build }) => build?.target === "python")).toEqual([
    "flight-agent",
    "mcp-workbench",
  ]);
});

test.each(Object.entries(PROFILES))("the profile %s adds %s", async (profile, added) => {
  const project = await composeConfig([profile]);
  expect(namesWhere(project, (_, name) => !plain.services[name])).toEqual(added);
});

test("only the gateway is published by default, and everything only on loopback", () => {
  expect(namesWhere(plain, ({ ports }) => ports)).toEqual(["gateway"]);
  const ports = Object.values(everything.services).flatMap(({ ports = [] }) => ports);
  expect(new Set(ports.map(({ host_ip }) => host_ip))).toEqual(new Set(["127.0.0.1"]));
});

test("nothing stands in the way of scaling a worker", () => {
  const isSingle = ({ ports, container_name }) => ports ?? container_name;
  expect([...WORKERS, AGENT].filter((name) => isSingle(everything.services[name]))).toEqual([]);
});

test("every setting that it names is one that the code reads", () => {
  const named = new Set(
    ours(everything).flatMap(([, { environment }]) => Object.keys(environment)),
  );
  const known = settingsInCode();
  expect([...named].filter((name) => !known.includes(name))).toEqual([]);
});

test("every secret that the code reads has its owners listed", () => {
  const secrets = settingsInCode().filter((name) => /_(KEY|SECRETS?|SMTP_URL)$/.test(name));
  expect(secrets.sort()).toEqual(Object.keys(SECRETS).sort());
});

test("no secret has a default, and each in .env reaches only its owners", async () => {
  const heldBy = ({ environment }) => Object.keys(SECRETS).filter((name) => environment[name]);
  expect(Object.values(everything.services).flatMap(heldBy)).toEqual([]);

  const dotEnv = Object.fromEntries(Object.keys(SECRETS).map((name) => [name, "secret"]));
  const { services } = await composeConfig(["*"], dotEnv);
  for (const [name, service] of Object.entries(services)) {
    expect(heldBy(service).sort(), name).toEqual(secretsOf(name));
  }
});

test("a .env written for the host is passed on, less its addresses", async () => {
  const { services } = await composeConfig([], {
    TRIPMATE_MODEL: "ollama:qwen3",
    TRIPMATE_PORT: "9000",
    TRIPMATE_HOST: "127.0.0.1",
    TRIPMATE_MCP_CONFIG: "./servers.json",
    REDIS_URL: "redis://localhost:6380",
    WIKIVOYAGE_CONTACT: "ops@example.com",
  });
  const { environment, volumes } = services["hotel-agent"];
  expect(environment).toMatchObject({
    TRIPMATE_MODEL: "ollama:qwen3",
    TRIPMATE_HOST: "0.0.0.0",
    TRIPMATE_PUBLIC_URL: "http://127.0.0.1:9000",
    TRIPMATE_MCP_CONFIG: volumes[0].target,
    REDIS_URL: "redis://redis:6379",
  });
  expect(volumes[0].source).toBe("./servers.json");
  expect(services.gateway.ports).toMatchObject([
    { published: "9000", target: Number(services.gateway.environment.TRIPMATE_PORT) },
  ]);
  expect(services["mcp-guide"].environment.WIKIVOYAGE_CONTACT).toBe("ops@example.com");
});

test("an outside agent is served from its mounted folder, and is otherwise like any worker", async () => {
  const fileOf = ({ command, volumes: [, { source, target }] }) =>
    command[1].replace(target, source);
  const example = everything.services[AGENT];
  expect(existsSync(join(CHECKOUT, fileOf(example)))).toBe(true);

  const { services } = await composeConfig(["agent"], {
    AGENT_FOLDER: "./mine",
    AGENT_FILE: "a b.mjs",
  });
  expect(fileOf(services[AGENT])).toBe("./mine/a b.mjs");
  const { networks, depends_on, stop_grace_period, build, volumes } = services["hotel-agent"];
  expect(services[AGENT]).toMatchObject({ networks, depends_on, stop_grace_period, build });
  expect(services[AGENT].volumes[0]).toEqual(volumes[0]);
});

test("the grace period follows the drain", async () => {
  const patient = await composeConfig([], { TRIPMATE_DRAIN_SECONDS: "600" });
  const timesOf = ({ environment, stop_grace_period }) => [
    environment.TRIPMATE_DRAIN_SECONDS,
    stop_grace_period,
  ];
  for (const name of SERVICE_NAMES) {
    expect(timesOf(plain.services[name]), name).toEqual(["25", "30s"]);
    expect(timesOf(patient.services[name]), name).toEqual(["600", "10m5s"]);
  }
});

test("each service shares a network with what it calls, and Redis only with the fleet", async () => {
  expect(plain.services["flight-agent"].environment.TRIPMATE_MCP_SUPPLIERS_URL).toBe("");
  const sharing = await composeConfig([], { TRIPMATE_MCP_SUPPLIERS_URL: "http://localhost/mcp" });
  for (const server of ALL_MCP_SERVERS) {
    const url = new URL(sharing.services.assistant.environment[mcpUrlSetting(server)]);
    expect(url.host).toBe(`mcp-${server}:${everything.services[url.hostname].command.at(-1)}`);
  }
  expect(neighboursOf("mcp-workbench")).toEqual(["assistant"]);
  expect(neighboursOf("redis")).toEqual([...SERVICE_NAMES, AGENT, "postgres"].sort());
  for (const name of ["mcp-atlas", "mcp-guide", "mcp-weather", "ollama", "jaeger", "prometheus"]) {
    expect(neighboursOf(name), name).toEqual(expect.arrayContaining(SERVICE_NAMES));
  }
});

test("every container is hardened, and only the workbench is unconfined", () => {
  for (const service of Object.values(everything.services)) {
    expect(service).toMatchObject({ read_only: true, cap_drop: ["ALL"] });
    expect(service.privileged ?? service.cap_add).toBeUndefined();
  }
  const isUnconfined = ({ security_opt }) => security_opt.join().includes("unconfined");
  expect(namesWhere(everything, isUnconfined)).toEqual(["mcp-workbench"]);
});

test("Redis keeps its data on a volume, and never evicts", () => {
  const { command, volumes } = plain.services.redis;
  expect(command.join(" ")).toMatch(/--appendonly yes .*--maxmemory-policy noeviction/);
  expect(volumes).toMatchObject([{ type: "volume", target: "/data" }]);
});

test("the archive's address reaches every service and no MCP server, and its data has a volume", async () => {
  const project = await composeConfig(["*"], {
    POSTGRES_PASSWORD: "secret",
    TRIPMATE_DATABASE_URL: "postgresql://tripmate:${POSTGRES_PASSWORD}@postgres/tripmate",
  });
  const url = "postgresql://tripmate:secret@postgres/tripmate";
  const hasUrl = ({ environment }) => environment?.TRIPMATE_DATABASE_URL === url;
  expect(namesWhere(project, hasUrl)).toEqual([...SERVICE_NAMES, AGENT].sort());
  expect(project.services.postgres).toMatchObject({
    environment: { POSTGRES_USER: "tripmate", POSTGRES_PASSWORD: "secret" },
    volumes: [{ type: "volume" }],
    networks: { store: null },
  });
});

test("the dashboards' files exist, and Prometheus scrapes every service's ops port", () => {
  const { prometheus, grafana } = everything.services;
  const mounted = [...prometheus.volumes, ...grafana.volumes].filter(({ type }) => type === "bind");
  expect(mounted.map(({ source }) => existsSync(join(CHECKOUT, source)))).toEqual([
    true,
    true,
    true,
  ]);

  const config = parse(readFileSync(join(CHECKOUT, mounted[0].source), "utf8"));
  const [{ names, port }] = config.scrape_configs[0].dns_sd_configs;
  const listening = ({ environment }) => environment.TRIPMATE_OPS_PORT === String(port);
  expect(names.sort()).toEqual(namesWhere(everything, listening));
});

test("secrets and installed packages stay out of the build's context", async () => {
  const stray = [".env", "services/cli/.env.local", "libs/http/node_modules/a.js", "dump.rdb"];
  const kept = (await readDockerignore()).filter([...stray, "libs/http/src/api.ts"]);
  expect(kept).toEqual(["libs/http/src/api.ts"]);
});
