import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** Saves text, or servers in the `mcpServers` form, and gives the setting that names the file. */
export function useConfigFiles(): (content: string | object) => { TRIPMATE_MCP_CONFIG: string } {
  const folder = mkdtempSync(join(tmpdir(), "tripmate-mcp-config-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (content) => {
    const path = join(folder, `${randomUUID()}.json`);
    const text = typeof content === "string" ? content : JSON.stringify({ mcpServers: content });
    writeFileSync(path, text);
    return { TRIPMATE_MCP_CONFIG: path };
  };
}
