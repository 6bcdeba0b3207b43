export interface StdioAddress {
  transport: "stdio";
  command: string;
  args: string[];
  /** All that the child gets, beside PATH, HOME and the like. */
  env: Record<string, string>;
  cwd?: string;
}

export interface HttpAddress {
  transport: "http" | "sse";
  url: string;
  headers: Record<string, string>;
}

export type Address = StdioAddress | HttpAddress;

/** How to reach one MCP server. */
export interface ServerSpec {
  /** `own` ships with TripMate, `outside` is a default, `configured` is from the operator's file. */
  origin: "own" | "outside" | "configured";
  address: Address;
}

/** A server that TripMate knows of and will not call. */
export interface ServerOff {
  off: string;
}
