import type { CallToolResult } from "@modelcontextprotocol/client";

export type RawResult = CallToolResult;

export function textOf(result: RawResult): string {
  return result.content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}
