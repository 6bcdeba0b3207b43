import { describe, expect, test } from "vitest";
import { useConfigFiles } from "./config-file.fixture.ts";
import { readServerConfig, redactorFor } from "./server-config.ts";

const save = useConfigFiles();
const read = (env) => readServerConfig({ env, mcpServerScript: (name) => `/app/${name}.js` });
const keys = { TAVILY_API_KEY: "tvly-key", AVIATION_STACK_API_KEY: "avi-key" };

describe("the default servers", () => {
  test("outside ones are off until they have a key", () => {
    expect(read({}).get("tavily")).toEqual({ off: "TAVILY_API_KEY is not set" });
    expect(read({}).get("aviationstack")).toEqual({ off: "AVIATION_STACK_API_KEY is not set" });
    expect(read(keys).get("tavily").address).toEqual({
      transport: "http",
      url: "https://mcp.tavily.com/mcp/",
      headers: { Authorization: "Bearer tvly-key" },
    });
  });

  test("offline drops the default outside ones, and keeps those named explicitly", () => {
    const offline = { ...keys, TRIPMATE_OFFLINE: "1" };
    const off = [...read(offline)].filter(([, server]) => server.off).map(([name]) => name);
    expect(off).toEqual(["tavily", "aviationstack", "suppliers"]);
    const url = "http://127.0.0.1:9/mcp/";
    expect(read({ ...offline, TAVILY_MCP_URL: url }).get("tavily").address.url).toBe(url);
  });

  test("each child gets its own secrets and no others", () => {
    const shared = { NODE_EXTRA_CA_CERTS: "/ca.pem" };
    const config = read({
      ...keys,
      ...shared,
      OPENAI_API_KEY: "sk",
      REDIS_URL: "redis://:pw@127.0.0.1",
      OPENWEATHER_API_KEY: "ow",
      FRANKFURTER_URL: "fx",
    });
    const envOf = (name) => config.get(name).address.env;
    expect(envOf("weather")).toEqual({ ...shared, OPENWEATHER_API_KEY: "ow" });
    expect(envOf("atlas")).toEqual({ ...shared, FRANKFURTER_URL: "fx" });
    expect(envOf("workbench")).toEqual({ ...shared, OPENAI_API_KEY: "sk" });
    expect(envOf("guide")).toEqual(shared);
    expect(envOf("aviationstack")).toEqual({ ...shared, AVIATION_STACK_API_KEY: "avi-key" });
  });

  test.each([
    ["TRIPMATE_MCP_GUIDE_URL", "guide:80"],
    ["TAVILY_MCP_URL", "mcp.example"],
    ["TAVILY_API_KEY", "Bearer tvly-key"],
    ["TRIPMATE_MCP_CONFIG", "/no/such/file.json"],
  ])("a bad %s is refused by name", (variable, value) => {
    expect(() => read({ [variable]: value })).toThrow(`${variable}: `);
  });
});

describe("the operator's file", () => {
  test("adds, replaces and disables servers", () => {
    const file = save({
      tavily: { command: "npx", args: ["-y", "tavily-mcp"], env: { KEY: "${env:MINE}", N: 3 } },
      wiki: { type: "streamableHttp", url: "http://${HOST:-localhost}/mcp", autoApprove: [] },
      old: { url: "http://localhost/sse", headers: { Authorization: "Bearer ${MINE}" } },
      guide: { disabled: true },
    });
    const config = read({ ...file, MINE: "mine", TRIPMATE_OFFLINE: "1" });
    expect(config.get("tavily").address).toMatchObject({ env: { KEY: "mine", N: "3" } });
    expect(config.get("wiki").address).toMatchObject({
      transport: "http",
      url: "http://localhost/mcp",
    });
    expect(config.get("old").address).toMatchObject({
      transport: "sse",
      headers: { Authorization: "Bearer mine" },
    });
    expect(config.get("guide")).toHaveProperty("off");
    expect(config.get("atlas").origin).toBe("own");
  });

  test("keeps its keys out of errors", () => {
    expect(() => read(save('{"key": hunter2}'))).toThrow(/^(?!.*hunter2).*not valid/);
    const file = save({
      a: { url: "http://localhost", headers: { "x-api-key": "written-in-file" } },
    });
    expect(redactorFor(read(file), {})("bad key written-in-file")).toBe("bad key [redacted]");
  });
});
