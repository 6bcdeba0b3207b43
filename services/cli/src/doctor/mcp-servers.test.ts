import { startVerbatimMcp } from "@tripmate/testing/verbatim-mcp";
import { useConfigFiles } from "@tripmate/tools/config-file.fixture";
import { readServerConfig } from "@tripmate/tools/server-config";
import { openServers } from "@tripmate/tools/servers";
import { expect, onTestFinished, test } from "vitest";
import { checkServers, checkWikivoyageContact } from "./mcp-servers.ts";

const save = useConfigFiles();

test("what is off, mended or not honoured is named, in the findings and in the log", async () => {
  const tools = [
    { name: "tag", inputSchema: { properties: { tags: { type: "array" } } } },
    { name: "scalar", inputSchema: { type: "string" } },
    { name: "delete" },
    ...Array.from({ length: 128 }, (_, at) => ({ name: `spare${at}` })),
  ];
  const crm = await startVerbatimMcp({ pages: [tools] });
  onTestFinished(() => crm.close());
  const ours = ["atlas", "guide", "weather", "workbench"].map((name) => [name, { enabled: false }]);
  const file = save({
    ...Object.fromEntries(ours),
    crm: { url: crm.url, disabledTools: ["delete"], timeout: 60 },
    wiki: { url: crm.url, headers: { Authorization: "Bearer ${input:wiki-key}" } },
  });
  const logged = [];
  const note = ({ server, remark, problem }) => logged.push(`${server}: ${remark ?? problem}`);

  const log = { warn: note, info: note };
  const servers = openServers({ env: file, log, mcpServerScript: String, onClose: onTestFinished });
  const findings = await checkServers(servers, file);
  const remarks = [
    '"timeout" is ignored: TripMate\'s own timeouts apply',
    '"scalar" is left out: its arguments are not an object',
    '"tag" is mended: an array without items was given them',
  ];
  const problem = 'it needs the input "wiki-key": set TRIPMATE_MCP_INPUT_WIKI_KEY';
  expect(findings.filter(({ status }) => status !== "off")).toMatchObject([
    {
      name: "mcp crm",
      status: "warning",
      detail: ['offers 129 tools; switched off: "delete"', ...remarks].join("; "),
    },
    { name: "mcp wiki", status: "failed", detail: problem },
    { name: "mcp tools", status: "warning", detail: expect.stringContaining("only the first 128") },
  ]);
  expect(logged.sort()).toEqual(
    [...remarks.map((remark) => `crm: ${remark}`), `wiki: ${problem}`].sort(),
  );
});

test("a guide that would call Wikivoyage without a contact address is warned of the limit", () => {
  const check = (env) =>
    checkWikivoyageContact(readServerConfig({ env, mcpServerScript: String }).get("guide"));
  expect(check({})).toMatchObject([
    {
      status: "warning",
      detail: expect.stringContaining("10 requests a minute"),
      fix: expect.stringContaining("WIKIVOYAGE_CONTACT"),
    },
  ]);
  expect(check({ WIKIVOYAGE_CONTACT: "ops@example.com" })).toEqual([]);
  expect(check({ TRIPMATE_OFFLINE: "1" })).toEqual([]);
});

test("a supplier is named as one, with what it supplies", async () => {
  const maps = { name: "search_places", inputSchema: { properties: { q: {} }, required: ["q"] } };
  const acme = await startVerbatimMcp({ pages: [[{ name: "search_stays" }, maps]] });
  onTestFinished(() => acme.close());
  const env = { ...save({ suppliers: { url: acme.url } }), TRIPMATE_OFFLINE: "1" };
  const log = { warn() {}, info() {} };
  const servers = openServers({ env, log, mcpServerScript: String, onClose: onTestFinished });
  const [finding] = await checkServers(new Map([["suppliers", servers.get("suppliers")]]), env);
  expect(finding.status).toBe("ok");
  expect(finding.detail).toContain("a supplier of stays; plans do not use its search_places");
});
