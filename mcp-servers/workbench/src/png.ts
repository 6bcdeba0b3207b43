import type { ToolResult } from "@tripmate/mcp-host";

/** How every PNG begins, in base64. */
export const PNG_SIGNATURE = "iVBORw0KGg";

export function pngContent(base64: string): ToolResult["content"][number] {
  return { type: "image", mimeType: "image/png", data: base64 };
}
