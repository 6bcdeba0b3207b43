import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { useConfigFiles } from "../config-file.fixture.ts";
import { readServerConfig, redactorFor } from "../server-config.ts";

const save = useConfigFiles();
const read = (env) => readServerConfig({ env, mcpServerScript: (name) => `/app/${name}.js` });
const entryAs = (entry, env) => read({ ...save({ a: entry }), ...env }).get("a");

const project = mkdtempSync(join(tmpdir(), "tripmate project "));
afterAll(() => rmSync(project, { recursive: true }));

function saveInProject(name, content) {
  const path = join(project, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return { TRIPMATE_MCP_CONFIG: path };
}

describe("an editor's file", () => {
  test("from VS Code has its inputs, its envFile and its workspace filled in", () => {
    saveInProject(".env", '\uFEFFREGION=eu\r\nexport LEVEL="from file"\r\n');
    const file = saveInProject(
      ".vscode/mcp.json",
      `{
        // Prompted for at the first start.
        "inputs": [
          { "type": "promptString", "id": "crm-pat", "password": true },
          { "type": "pickString", "id": "stage", "options": ["dev", "prod"], "default": "dev" },
        ],
        "servers": {
          "crm": {
            "type": "stdio",
            "command": "node",
            "args": ["\${workspaceFolder}\${/}crm.js", "\${workspaceFolderBasename}", "\${input:stage}"],
            "envFile": "\${workspaceFolder}/.env",
            "env": { "PAT": "\${input:crm-pat}", "LEVEL": 2, "UNSET": null }, /* over the file's */
            "gallery": true,
          },
        },
      }`,
    );
    const config = read({ ...file, TRIPMATE_MCP_INPUT_CRM_PAT: "pat-123456789" });
    expect(config.get("crm").address).toEqual({
      transport: "stdio",
      command: "node",
      args: [join(project, "crm.js"), basename(project), "dev"],
      env: { REGION: "eu", LEVEL: "2", PAT: "pat-123456789" },
      cwd: project,
    });
    expect(config.get("crm").unhonoured).toEqual([]);
    expect(redactorFor(config, {})("bad pat-123456789")).toBe("bad [redacted]");
    expect(read(file).get("crm").problem).toContain("set TRIPMATE_MCP_INPUT_CRM_PAT");
  });

  test.each([
    { mcp: { servers: { a: { command: "notes" } } } },
    { "mcp.servers": { a: { command: "notes" } } },
    { globalShortcut: "", mcpServers: { _comment: "Mine.", a: { command: "notes", args: null } } },
  ])("may hold other settings: %j", (settings) => {
    const config = read(save(JSON.stringify({ "editor.fontSize": 14, ...settings })));
    const added = [...config].filter(([name]) => !read({}).has(name));
    expect(added).toMatchObject([["a", { address: { command: "notes" } }]]);
  });

  test("from Windsurf has a key read from a file, which stays out of errors", () => {
    saveInProject("pass.txt", "from-a-file\n");
    const headers = { "X-Pass": "${file:~/pass.txt}" };
    const config = read({
      ...save({ a: { serverUrl: "http://localhost/mcp", headers } }),
      HOME: project,
    });
    expect(config.get("a").address.headers).toEqual({ "X-Pass": "from-a-file" });
    expect(redactorFor(config, {})("bad from-a-file")).toBe("bad [redacted]");
  });

  test("from Cursor may have a whole command line, and a path with spaces stays whole", () => {
    expect(
      entryAs({ command: 'npx -y notes --in "My Notes"', args: ["-v"] }).address,
    ).toMatchObject({
      command: "npx",
      args: ["-y", "notes", "--in", "My Notes", "-v"],
    });
    const program = saveInProject("my server", "").TRIPMATE_MCP_CONFIG;
    expect(entryAs({ command: program }).address).toMatchObject({ command: program, args: [] });
  });

  test.each([
    [{ httpUrl: "http://localhost/mcp" }, { transport: "http", url: "http://localhost/mcp" }],
    [{ serverUrl: "http://localhost/sse" }, { transport: "sse" }],
    [{ type: "remote", url: "http://localhost/mcp" }, { transport: "http" }],
    [
      { type: "local", command: ["uvx", "notes"], environment: { A: "b" } },
      { command: "uvx", args: ["notes"], env: { A: "b" } },
    ],
    [
      { command: "sh", args: ["-c", "echo ${FILE%.txt} $HOME"] },
      { args: ["-c", "echo ${FILE%.txt} $HOME"] },
    ],
  ])("may spell an address as %j", (entry, address) => {
    expect(entryAs(entry).address).toMatchObject(address);
  });

  test("reads the same in each encoding, with any line ends", () => {
    const text = '{\n// Café\n"mcpServers": {"a": {"command": "notes", "args": ["Málaga"]}}\n}';
    const saved = [
      text.replaceAll("\n", "\r"),
      `\uFEFF${text.replaceAll("\n", "\r\n")}`,
      Buffer.from(`\uFEFF${text}`, "utf16le"),
      Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
      Buffer.from(text, "latin1"),
    ];
    const args = saved.map((bytes) => read(saveInProject("mcp.json", bytes)).get("a").address.args);
    expect(args).toEqual(saved.map(() => ["Málaga"]));
  });
});

describe("what is switched off", () => {
  test.each([{ disabled: true }, { disabled: "true" }, { enabled: false }, { isActive: false }])(
    "by %j is off, however broken its entry",
    (power) => {
      expect(entryAs({ command: "${input:unasked}", args: 7, ...power })).toEqual({
        off: "it is disabled in TRIPMATE_MCP_CONFIG",
      });
    },
  );

  test.each([
    { "chat.mcp.access": "none" },
    { disabledMcpServers: ["a"] },
    { mcp: { excluded: ["a"] } },
    { mcp: { allowed: ["b"] } },
  ])("by the file's %j is off", (setting) => {
    const file = save(JSON.stringify({ ...setting, mcpServers: { a: { command: "notes" } } }));
    expect(read(file).get("a")).toEqual({ off: "it is disabled in TRIPMATE_MCP_CONFIG" });
  });
});

describe("what cannot be honoured", () => {
  test.each([
    [{}, "needs a command or a url"],
    ["npx notes", "must be an object"],
    [{ command: "x", url: "http://localhost" }, "both a command and a url"],
    [{ command: "x", args: "-y" }, "args must be a list"],
    [{ type: "ws", url: "http://localhost" }, "type must be stdio, http or sse"],
    [{ url: "unix:///run/notes.sock" }, "must start with http"],
    [{ url: "http://localhost", headers: { "X-Pass": "two\nlines" } }, "header X-Pass has a line"],
    [{ command: "${NOPE}" }, "NOPE, which is not set"],
    [{ command: "${command:python.interpreterPath}" }, "${command:python.interpreterPath}"],
    [{ command: "x", envFile: "gone.env" }, "gone.env cannot be read"],
    [{ command: "x", cwd: "gone" }, "gone does not exist"],
    [{ command: "x", sandboxEnabled: true }, "no sandbox"],
    [{ command: "x", disabledTools: "delete" }, "disabledTools must be a list"],
    [{ command: "x", enabled: "maybe" }, "enabled must be true or false"],
  ])("in %j keeps that server off and names why, and its neighbour loads", (a, cause) => {
    const config = read(save({ a, b: { command: "notes" } }));
    expect(config.get("a")).toEqual({
      off: expect.any(String),
      problem: expect.stringContaining(cause),
    });
    expect(config.get("b").address.command).toBe("notes");
  });

  test("is named when the server can do without it", () => {
    const entry = {
      url: "http://localhost",
      env: { A: "b" },
      oauth: { clientId: "x" },
      disabeld: true,
    };
    expect(entryAs({ ...entry, description: "Notes", autoApprove: [] }).unhonoured).toEqual([
      '"env" is ignored',
      expect.stringMatching(/^"oauth" is ignored: .*token/),
      '"disabeld" is ignored',
    ]);
  });

  test.each([
    ['{\n"mcpServers": {\n"a": {} "b": {}}}', "not valid JSON at line 3"],
    ["\n", "the file is empty"],
    ["{}", 'no "mcpServers"'],
    ['{"mcpServers": []}', "mcpServers"],
  ])("in the file as a whole stops the start, with the cause (%#)", (content, cause) => {
    expect(() => read(save(content))).toThrow(new RegExp(`^TRIPMATE_MCP_CONFIG: .*${cause}`));
  });

  test("in any entry never throws", () => {
    const field = fc.constantFrom(
      "command",
      "args",
      "env",
      "url",
      "type",
      "headers",
      "tools",
      "constructor",
    );
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom("x", "http://localhost", "${"),
    );
    fc.assert(
      fc.property(fc.dictionary(field, value, { maxKeys: 3 }), (entry) => {
        const { address, problem } = entryAs(entry);
        expect(Boolean(address)).not.toBe(Boolean(problem));
      }),
      { seed: 13, numRuns: 150 },
    );
  });
});

test("a list of servers that are off can name a built-in one", () => {
  const text = '{"mcpServers": {}, "disabledMcpServers": ["workbench"]}';
  const config = read(saveInProject("off.json", text));
  expect(["workbench", "atlas"].map((name) => "off" in config.get(name))).toEqual([true, false]);
});

test("a folder that is relative to an editor's file is still found", () => {
  saveInProject("server/index.js", "");
  const text = '{"mcpServers": {"a": {"command": "node", "cwd": "../server"}}}';
  const { address } = read(saveInProject(".cursor/older.json", text)).get("a");
  expect(address.cwd).toBe(join(project, "server"));
});

test("a token is kept out of logs whichever way it reaches a server", () => {
  const entry = { command: "a", args: ["${env:GITHUB_PAT}"], env: { DB_PASS: "hunter2-hunter2" } };
  const config = read({ ...save({ a: entry }), GITHUB_PAT: "ghp_123456789" });
  expect(redactorFor(config, {})("ghp_123456789 hunter2-hunter2")).toBe("[redacted] [redacted]");
});
