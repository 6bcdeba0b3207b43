import type { RawResult } from "./connect.ts";

export function textOf(result: RawResult): string {
  return result.content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}
