import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { TripMateClient } from "@tripmate/client";
import { readServerConfig } from "@tripmate/tools/server-config";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { INSTALL_MS, run, WORKERS } from "./checkout.fixture.ts";
import { composeConfig } from "./compose.fixture.ts";
import { exec, openProject } from "./containers.fixture.ts";
import { openBuilder } from "./image.fixture.ts";

const folder = mkdtempSync(join(tmpdir(), "tripmate-image-"));
let build, project, services;

const first = async (name) => (await project.up(name))[0];

async function clientWith(role) {
  const gateway = await first("gateway");
  const command = `tripmate keys create --tenant acme --role ${role} --name first`;
  const apiKey = (await exec(gateway, command.split(" "))).trim();
  return new TripMateClient({ url: `http://${gateway.address}:8080`, apiKey });
}

async function connect(transport) {
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}

beforeAll(async () => {
  ({ services } = await composeConfig(["workbench"], { TRIPMATE_OFFLINE: "1" }));
  build = await openBuilder(folder);
  project = openProject({ services, scale: { "hotel-agent": 5 }, build, folder });
  // Settled, so that nothing is still starting when a failure ends the suite.
  const starts = await Promise.allSettled(Object.keys(services).map(project.up));
  const failed = starts.find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
}, INSTALL_MS);

afterAll(async () => {
  await project?.kill();
  await rm(folder, { recursive: true, force: true });
});

test("the default image holds only dist and what production needs", async ({ annotate }) => {
  const { root, user } = await build("default");
  expect(user).toBe("1000:1000");
  expect(readdirSync(join(root, "app")).sort().join(" ")).toBe(
    "LICENSE dist healthcheck.mjs node_modules package.json",
  );
  const installed = readdirSync(join(root, "app/node_modules"));
  expect(installed).toContain("bullmq");
  expect(installed.filter((name) => /^(vitest|turbo|oxlint|esbuild)$/.test(name))).toEqual([]);
  expect(readdirSync(join(root, "usr/local/bin"))).not.toContain("uv");

  const parts = ["default/app/node_modules", "default/app/dist", "python/opt"];
  const { stdout } = await run("du", ["-sm", "--apparent-size", ...parts], { cwd: folder });
  await annotate(`Sizes in MiB:\n${stdout}`);
});

test("a container runs Node 24, and not as root", async () => {
  const script = "[process.versions.node.split('.')[0], process.getuid() > 0].join()";
  expect(await exec(await first("flight-agent"), ["node", "-p", script])).toBe("24,true\n");
});

test("a first key plans a trip, which its link approves through the gateway", async () => {
  const client = await clientWith("admin");
  const { id } = await client.submit({ query: "Plan 4 days in Dubai from Mumbai under 2 lakhs" });
  const draft = await client.wait(id);
  expect(draft.status).toBe("awaiting_approval");
  expect(draft.selected_agents).toContain("hotel_agent");

  const link = new URL(draft.approval.resume_url);
  expect(link.host).toBe("127.0.0.1:8080");
  link.hostname = (await first("gateway")).address;
  const decided = await fetch(link, { method: "POST", body: '{"action": "approve"}' });
  expect(decided.status).toBe(202);

  const planned = await client.wait(id);
  expect(planned.status).toBe("completed");
  // From the atlas and from the guide.
  expect(planned.final_response).toContain("DXB");
  expect(planned.final_response).toContain("Burj Khalifa");
});

test("the gateway reports the series that scalers read, and five hotel workers", async () => {
  const { address } = await first("gateway");
  const metrics = await (await fetch(`http://${address}:9464/metrics`)).text();
  for (const queue of WORKERS) {
    expect(metrics).toContain(`tripmate_queue_backlog{queue="${queue}"} `);
    const copies = queue === "hotel-agent" ? 5 : 1;
    expect(metrics).toContain(`tripmate_queue_workers{queue="${queue}"} ${copies}\n`);
  }
});

test("the flight server starts from the image, with nothing to download", async () => {
  const { options } = await first("flight-agent");
  const env = { ...options.env, TRIPMATE_OFFLINE: "0", AVIATION_STACK_API_KEY: "not-a-real-key" };
  const { address } = readServerConfig({ env, mcpServerScript: String }).get("aviationstack");
  expect(address.command).toContain("/python/usr/local/bin/aviationstack-mcp");
  const asUser = options.uid
    ? [`--reuid=${options.uid}`, `--regid=${options.gid}`, "--clear-groups"]
    : [];
  const client = await connect(
    new StdioClientTransport({
      command: "setpriv",
      args: [...asUser, address.command, ...address.args],
      env: { HOME: env.HOME, OPENSSL_CONF: env.OPENSSL_CONF, ...address.env },
      cwd: options.cwd,
    }),
  );
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toContain("list_airports");
});

test("the workbench runs pandas in its sandbox, at the assistant's URL", async () => {
  const url = (await first("assistant")).options.env.TRIPMATE_MCP_WORKBENCH_URL;
  const client = await connect(new StreamableHTTPClientTransport(new URL(url)));
  const code = "import sys, pandas; print(sys.version_info[:2], pandas.Series([40, 2]).sum())";
  const { content } = await client.callTool({ name: "python_repl", arguments: { code } });
  expect(content[0].text).toContain("(3, 13) 42");
});

test("without Redis the health check fails, and SIGTERM still ends every container", async () => {
  const redis = await first("redis");
  redis.child.kill("SIGTERM");
  await redis.exitCode;
  const log = readdirSync(redis.options.cwd, { recursive: true }).find((name) =>
    name.endsWith(".incr.aof"),
  );
  expect(readFileSync(join(redis.options.cwd, log), "utf8")).toContain("acme");

  const worker = await first("hotel-agent");
  await expect(exec(worker, worker.healthcheck)).rejects.toMatchObject({
    code: 1,
    stdout: "Redis is unreachable\n",
  });

  const ours = Object.keys(services).filter((name) => name !== "redis");
  const containers = (await Promise.all(ours.map(project.up))).flat();
  for (const { child } of containers) child.kill("SIGTERM");
  for (const { exitCode, output } of containers) expect(await exitCode, output.join("")).toBe(0);
  await expect(exec(worker, worker.healthcheck)).rejects.toMatchObject({ code: 1 });
});
