import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MCP_SERVERS, mcpUrlSetting, SERVICE_NAMES } from "@tripmate/cli/registry";
import { beforeAll, describe, expect, test } from "vitest";
import {
  CHECKOUT,
  COMMANDS,
  INSTALL_MS,
  secretsOf,
  settingsInCode,
  WORKERS,
} from "./checkout.fixture.ts";
import { CHART, helm, render } from "./helm.fixture.ts";

const OLLAMA = { to: [{ podSelector: { matchLabels: { app: "ollama" } } }] };
const VALUES = {
  settings: { TRIPMATE_MODEL: "ollama:qwen3", TRIPMATE_TOKENS_PER_RUN: 2_000_000 },
  mcpServers: { wiki: { url: "https://wiki.example/mcp" } },
  ingress: { enabled: true, host: "trips.example", tlsSecretName: "trips-tls" },
  autoscaling: { authenticationRef: "prometheus" },
  networkPolicy: { extraEgress: [OLLAMA] },
  services: {
    "hotel-agent": { concurrency: 32, drainSeconds: 600, replicas: 2, maxReplicas: 40 },
    approval: { port: 9001 },
    "mcp-suppliers": { enabled: true },
    "mcp-workbench": { enabled: true },
  },
};
let chart, defaults;

const podOf = (name, from = chart) => from.Deployment[name].spec.template;
const containerOf = (name, from) => podOf(name, from).spec.containers[0];
const envOf = (name, from) =>
  Object.fromEntries(containerOf(name, from).env.map((e) => [e.name, e.value ?? e.valueFrom]));
const portOf = (name, port) => containerOf(name).ports.find((p) => p.name === port)?.containerPort;
const selectedBy = (labels, from = chart) =>
  Object.keys(from.Deployment).filter((name) =>
    Object.entries(labels).every(
      ([key, value]) => podOf(name, from).metadata.labels[key] === value,
    ),
  );

beforeAll(async () => {
  defaults = await render();
  chart = await render(VALUES);
}, INSTALL_MS);

test.each([{}, VALUES])("it passes a strict lint (%#)", async (values) => {
  expect(await helm(["lint", "--strict", CHART], values)).toContain("0 chart(s) failed");
});

test("it deploys every service and MCP server, from this version's images", () => {
  const { version } = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"));
  expect(Object.keys(chart.Deployment).sort()).toEqual(Object.keys(COMMANDS).sort());
  for (const [name, args] of Object.entries(COMMANDS)) {
    const suffix = ["flight-agent", "mcp-workbench"].includes(name) ? "-python" : "";
    expect(containerOf(name)).toMatchObject({ args, image: `tripmate:${version}${suffix}` });
  }
  expect(defaults.Deployment["mcp-suppliers"]).toBeUndefined();
  expect(defaults.Deployment["mcp-workbench"]).toBeUndefined();
});

test("every setting is one that the code reads, written as it reads it", () => {
  const known = settingsInCode();
  const named = Object.keys(COMMANDS).flatMap((name) => Object.keys(envOf(name)));
  expect(named.filter((name) => !known.includes(name))).toEqual([]);
  expect(envOf("gateway").TRIPMATE_TOKENS_PER_RUN).toBe("2000000");
});

describe.each(Object.keys(COMMANDS))("%s", (name) => {
  const isService = SERVICE_NAMES.includes(name);

  test("gets only its own secrets, by reference", () => {
    const referenced = Object.entries(envOf(name)).filter(([, value]) => value.secretKeyRef);
    const expected = [...secretsOf(name), ...(isService ? ["REDIS_URL"] : [])];
    expect(referenced.map(([variable]) => variable).sort()).toEqual(expected.sort());
  });

  test("is alone in being selected by its own objects", () => {
    const selectors = [
      chart.Deployment[name].spec.selector.matchLabels,
      chart.PodDisruptionBudget[name].spec.selector.matchLabels,
      chart.NetworkPolicy[name].spec.podSelector.matchLabels,
      ...(chart.Service[name] ? [chart.Service[name].spec.selector] : []),
    ];
    for (const labels of selectors) {
      expect(selectedBy(labels)).toEqual([name]);
      expect(labels["app.kubernetes.io/instance"]).toBe("blue");
    }
  });

  test("is probed where it listens, and has time to drain", () => {
    const { startupProbe, readinessProbe, livenessProbe, lifecycle, args } = containerOf(name);
    const env = envOf(name);
    const port = Number(isService ? env.TRIPMATE_OPS_PORT : args.at(-1));
    const probed = [startupProbe, readinessProbe, livenessProbe].map(({ httpGet }) => httpGet);
    expect(probed.map((probe) => `${portOf(name, probe.port)}${probe.path}`)).toEqual(
      ["/healthz", "/readyz", "/healthz"].map((path) => `${port}${path}`),
    );
    const drain = isService ? Number(env.TRIPMATE_DRAIN_SECONDS) : 10;
    expect(podOf(name).spec.terminationGracePeriodSeconds).toBeGreaterThan(
      drain + (lifecycle?.preStop.sleep.seconds ?? 0),
    );
  });

  test("is hardened and bounded, and gets no service links", () => {
    const { spec } = podOf(name);
    expect(spec).toMatchObject({ enableServiceLinks: false, automountServiceAccountToken: false });
    expect(containerOf(name).resources.limits.memory).toBeDefined();
    expect(containerOf(name).securityContext).toMatchObject({
      runAsNonRoot: true,
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ["ALL"] },
      seccompProfile: { type: name === "mcp-workbench" ? "Unconfined" : "RuntimeDefault" },
    });
    const mounted = containerOf(name).volumeMounts.map((mount) => mount.name);
    expect(spec.volumes.map((volume) => volume.name)).toEqual(mounted);
  });
});

test("each URL leads through a Service to its server, and policies allow just those calls", () => {
  const calls = [
    ["gateway", "approval", "TRIPMATE_APPROVAL_URL"],
    ["gateway", "mcp-atlas", mcpUrlSetting("atlas")],
    ["assistant", "mcp-workbench", mcpUrlSetting("workbench")],
    ...WORKERS.flatMap((name) =>
      [...MCP_SERVERS, "suppliers"].map((to) => [name, `mcp-${to}`, mcpUrlSetting(to)]),
    ),
  ];
  const expected = calls.map(([from, to, setting]) => {
    const { metadata, spec } = chart.Service[to];
    const port = Number(envOf(to).TRIPMATE_APPROVAL_PORT ?? containerOf(to).args.at(-1));
    expect(new URL(envOf(from)[setting]).host).toBe(`${metadata.name}:${spec.ports[0].port}`);
    expect(portOf(to, spec.ports[0].targetPort)).toBe(port);
    return `${from} > ${to}:${port}`;
  });

  const allowed = (direction, side, describe) =>
    Object.entries(chart.NetworkPolicy).flatMap(([name, { spec }]) =>
      (spec[direction] ?? []).flatMap((rule) =>
        (rule[side] ?? [])
          .flatMap(({ podSelector }) => (podSelector ? selectedBy(podSelector.matchLabels) : []))
          .map((peer) => `${describe(name, peer)}:${rule.ports[0].port}`),
      ),
    );
  expected.sort();
  expect(allowed("egress", "to", (name, peer) => `${name} > ${peer}`).sort()).toEqual(expected);
  expect(allowed("ingress", "from", (name, peer) => `${peer} > ${name}`).sort()).toEqual(expected);
});

test("Redis and private addresses are open to the fleet and closed to MCP servers", () => {
  const reaching = (text) =>
    Object.keys(COMMANDS).filter((name) =>
      JSON.stringify(chart.NetworkPolicy[name].spec.egress).includes(text),
    );
  for (const port of [6379, 6378, 10_000]) expect(reaching(`:${port}}`)).toEqual(SERVICE_NAMES);
  expect(reaching("ollama")).toEqual(SERVICE_NAMES);
  expect(reaching("0.0.0.0/0")).toEqual(reaching("169.254.0.0/16"));
  expect(reaching("0.0.0.0/0")).not.toContain("gateway");
});

test("the Ingress serves the path of the public address", async () => {
  const pathIn = ({ Ingress }) => Ingress.gateway.spec.rules[0].http.paths[0].path;
  expect(pathIn(chart)).toBe("/");
  const publicUrl = "https://trips.example/travel/";
  expect(pathIn(await render({ ...VALUES, publicUrl }))).toBe("/travel");
});

test("each worker scales on its own backlog in this release, by its concurrency", () => {
  expect(Object.keys(chart.ScaledObject).sort()).toEqual(WORKERS.toSorted());
  const scope = 'namespace="travel",app_kubernetes_io_instance="blue"';
  for (const name of WORKERS) {
    const { scaleTargetRef, minReplicaCount, triggers } = chart.ScaledObject[name].spec;
    expect(scaleTargetRef.name).toBe(chart.Deployment[name].metadata.name);
    expect(chart.Deployment[name].spec.replicas).toBeUndefined();
    expect(minReplicaCount).toBe(name === "hotel-agent" ? 2 : 1);
    expect(triggers[0].authenticationRef).toEqual({ name: "prometheus" });
    expect(triggers[0].metadata).toMatchObject({
      query: `max(tripmate_queue_backlog{queue="${name}",${scope}})`,
      threshold: envOf(name).TRIPMATE_CONCURRENCY,
      ignoreNullValues: "false",
    });
  }
  expect(envOf("hotel-agent").TRIPMATE_CONCURRENCY).toBe("32");
  expect(envOf("weather-agent").TRIPMATE_CONCURRENCY).toBe("8");
});

test("Prometheus may scrape every service, and keeps the label that scalers ask for", () => {
  const { selector, podTargetLabels, podMetricsEndpoints } = chart.PodMonitor.release.spec;
  const scraped = selectedBy(selector.matchLabels).filter((name) =>
    portOf(name, podMetricsEndpoints[0].port),
  );
  expect(scraped.sort()).toEqual(SERVICE_NAMES.toSorted());
  expect(podTargetLabels).toEqual(["app.kubernetes.io/instance"]);
  for (const name of scraped) {
    const { ingress } = chart.NetworkPolicy[name].spec;
    expect(ingress.map(({ ports }) => ports[0].port)).toContain(portOf(name, "ops"));
  }
});

test("the Ingress leads to the gateway, and links lead to the Ingress", () => {
  const [{ host, http }] = chart.Ingress.gateway.spec.rules;
  const { metadata, spec } = chart.Service.gateway;
  expect(http.paths[0].backend.service).toEqual({
    name: metadata.name,
    port: { name: spec.ports[0].name },
  });
  expect(String(portOf("gateway", spec.ports[0].targetPort))).toBe(envOf("gateway").TRIPMATE_PORT);
  expect(envOf("notifier").TRIPMATE_PUBLIC_URL).toBe(`https://${host}`);
});

test("configured MCP servers reach the workers as a file", () => {
  const { metadata, data } = chart.ConfigMap.release;
  const [, { mountPath }] = containerOf("assistant").volumeMounts;
  expect(podOf("assistant").spec.volumes[1].configMap.name).toBe(metadata.name);
  const file = envOf("assistant").TRIPMATE_MCP_CONFIG.replace(`${mountPath}/`, "");
  expect(JSON.parse(data[file])).toEqual({ mcpServers: VALUES.mcpServers });
});

test("it can do without KEDA, the Prometheus Operator and policies", async () => {
  const plain = await render({
    autoscaling: { enabled: false },
    metrics: { scrape: "annotations" },
    networkPolicy: { enabled: false },
    services: { "hotel-agent": { replicas: 5 } },
  });
  expect(Object.keys(plain).sort()).toEqual(["Deployment", "PodDisruptionBudget", "Service"]);
  expect(plain.Deployment["hotel-agent"].spec.replicas).toBe(5);
  expect(podOf("gateway", plain).metadata.annotations["prometheus.io/port"]).toBe("9464");
});

test("the longest release names still give distinct names that fit", async () => {
  const nameIn = async (release) =>
    (await render({}, release)).ScaledObject["itinerary-agent"].metadata.name;
  const [one, other] = [await nameIn("a".repeat(53)), await nameIn(`${"a".repeat(52)}b`)];
  expect(`keda-hpa-${one}`.length).toBeLessThanOrEqual(63);
  expect(one).not.toBe(other);
});

test.each([
  [{ services: { "hotel-agent": { replicas: 0 } } }, /replicas/],
  [{ services: { "hotel-agent": { replicas: 11 } } }, /more replicas than maxReplicas/],
  [{ services: { "hotel-agent": { concurency: 4 } } }, /concurency/],
  [{ services: { hotel: { replicas: 2 } } }, /services.hotel/],
  [{ services: { "mcp-workbench": { enabled: true, replicas: 2 } } }, /must have one replica/],
  [{ settings: { OPENAI_API_KEY: "sk-1" } }, /OPENAI_API_KEY is a secret/],
  [{ settings: { TRIPMATE_DRAIN_SECONDS: 600 } }, /TRIPMATE_DRAIN_SECONDS is set by the chart/],
  [{ ingress: { enabled: true } }, /ingress.host is needed/],
])("it refuses %j", async (values, message) => {
  await expect(render(values)).rejects.toMatchObject({ stderr: expect.stringMatching(message) });
});

test("with a sign-in provider, the gateway may reach public addresses", async () => {
  const { NetworkPolicy } = await render({ settings: { TRIPMATE_OIDC_ISSUER: "https://id.test" } });
  const isOpen = (name) => JSON.stringify(NetworkPolicy[name].spec.egress).includes("0.0.0.0/0");
  expect([isOpen("gateway"), isOpen("approval")]).toEqual([true, false]);
  const inTheOpen = { settings: { TRIPMATE_OIDC_CLIENT_SECRET: "secret" } };
  await expect(render(inTheOpen)).rejects.toThrow("TRIPMATE_OIDC_CLIENT_SECRET is a secret");
});

test("with the archive, the services get its URL by reference and may reach it", async () => {
  const archiving = await render({
    archive: { enabled: true, secretName: "db", secretKey: "uri" },
  });
  for (const name of Object.keys(archiving.Deployment)) {
    const isService = SERVICE_NAMES.includes(name);
    const reference = isService ? { secretKeyRef: { name: "db", key: "uri" } } : undefined;
    expect(envOf(name, archiving).TRIPMATE_DATABASE_URL, name).toEqual(reference);
    const mayReach = ({ NetworkPolicy }) =>
      NetworkPolicy[name].spec.egress.some(({ ports }) => ports?.[0].port === 5432);
    expect([mayReach(archiving), mayReach(defaults)], name).toEqual([isService, false]);
  }
  const inTheOpen = { settings: { TRIPMATE_DATABASE_URL: "postgresql://db" } };
  await expect(render(inTheOpen)).rejects.toThrow("TRIPMATE_DATABASE_URL is a secret");
});
