import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { EXAMPLE } from "../agents/project.fixture.ts";
import { INSTALL_MS } from "./checkout.fixture.ts";
import { CHART, helm, render } from "./helm.fixture.ts";

const source = `${readFileSync(EXAMPLE, "utf8")}// {{ .Values }} "<é>"\t\\\n`;
const VALUES = {
  mcpServers: { wiki: { url: "https://wiki.example/mcp" } },
  agents: {
    "carbon-agent": { source, concurrency: 2, maxReplicas: 5 },
    "visa-agent": { configMap: "our-agents", file: "visa.mjs", internet: false },
    "lounge-agent": { image: "registry.example/lounges:3", file: "src/lounge.mjs" },
    "old-agent": { source, enabled: false },
  },
};
let chart;

const podOf = (name, from = chart) => from.Deployment[name].spec.template;
const containerOf = (name) => podOf(name).spec.containers[0];
const volumeOf = (name) => podOf(name).spec.volumes.find((volume) => volume.name === "agent");

beforeAll(async () => {
  chart = await render(VALUES);
}, INSTALL_MS);

test("it passes a strict lint", async () => {
  expect(await helm(["lint", "--strict", CHART], VALUES)).toContain("0 chart(s) failed");
});

test("a source is served from a ConfigMap, and a change to it restarts the pods", async () => {
  const { metadata, data } = chart.ConfigMap["carbon-agent"];
  const { args, volumeMounts, image } = containerOf("carbon-agent");
  const { mountPath } = volumeMounts.find(({ name }) => name === "agent");
  expect(volumeOf("carbon-agent").configMap.name).toBe(metadata.name);
  expect(data[args[1].replace(`${mountPath}/`, "")]).toBe(source);
  expect(image).toBe(containerOf("hotel-agent").image);

  const changed = await render({ ...VALUES, agents: { "carbon-agent": { source: "changed" } } });
  expect(podOf("carbon-agent", changed).metadata).not.toEqual(podOf("carbon-agent").metadata);
});

test("the file may be in the user's own ConfigMap or image", () => {
  expect(containerOf("visa-agent").args).toEqual(["serve", "/app/agents/visa.mjs"]);
  expect(volumeOf("visa-agent").configMap.name).toBe("our-agents");
  expect(containerOf("lounge-agent")).toMatchObject({
    image: "registry.example/lounges:3",
    args: ["serve", "/app/agents/src/lounge.mjs"],
  });
  expect(volumeOf("lounge-agent")).toBeUndefined();
  expect(Object.keys(chart.ConfigMap).sort()).toEqual(["carbon-agent", "release"]);
  expect(chart.Deployment["old-agent"]).toBeUndefined();
});

test("it has a worker's settings, probes and hardening, and of the secrets only the model's", () => {
  const { name, image, args, env, volumeMounts, ...shared } = containerOf("weather-agent");
  expect(containerOf("lounge-agent")).toMatchObject({ ...shared, volumeMounts });
  const renamed = JSON.stringify(env).replaceAll("WEATHER_AGENT", "LOUNGE_AGENT");
  expect(containerOf("lounge-agent").env).toEqual(JSON.parse(renamed));
});

test("it scales on its own queue, is scraped, and may call what a worker may", () => {
  const { scaleTargetRef, maxReplicaCount, triggers } = chart.ScaledObject["carbon-agent"].spec;
  expect(scaleTargetRef.name).toBe(chart.Deployment["carbon-agent"].metadata.name);
  expect(maxReplicaCount).toBe(5);
  expect(triggers[0].metadata).toMatchObject({
    query: expect.stringContaining('queue="carbon-agent"'),
    threshold: "2",
  });

  const { labels } = podOf("carbon-agent").metadata;
  expect(labels).toMatchObject(chart.PodMonitor.release.spec.selector.matchLabels);
  const rulesOf = (name) => ({ ...chart.NetworkPolicy[name].spec, podSelector: null });
  expect(rulesOf("carbon-agent")).toEqual(rulesOf("hotel-agent"));
  expect(rulesOf("visa-agent")).toEqual(rulesOf("budget-agent"));
  const callers = chart.NetworkPolicy["mcp-atlas"].spec.ingress.flatMap(({ from }) => from);
  expect(callers).toContainEqual({ podSelector: { matchLabels: labels } });
});

test.each([
  [{ "hotel-agent": { source } }, /taken by one of `services`/],
  [{ carbon_agent: { source } }, /carbon_agent/],
  [{ "carbon-agent": { image: "mine:1" } }, /needs `source`, or `file`/],
  [{ "carbon-agent": { source, file: "a.mjs" } }, /`source` is the file/],
  [{ "carbon-agent": { source, replica: 2 } }, /replica/],
])("it refuses a bad entry (%#)", async (agents, message) => {
  await expect(render({ agents })).rejects.toMatchObject({
    stderr: expect.stringMatching(message),
  });
});
