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

/** Names of tools, in which `*` stands for any text. */
export interface ToolSwitches {
  /** A tool must be on each of these lists. */
  only: string[][];
  off: string[];
}

/** How to reach one MCP server. */
export interface ServerSpec {
  /** `own` ships with TripMate, `outside` is a default, `configured` is from the operator's file. */
  origin: "own" | "outside" | "configured";
  address: Address;
  switches?: ToolSwitches;
  /** Values in the address that are secret, although no name beside them says so. */
  secrets?: string[];
  /** What its entry asks for and TripMate does not do, a sentence each. */
  unhonoured?: string[];
}

/** A server that TripMate knows of and will not call. */
export interface ServerOff {
  /** Why, for `doctor` and the log. */
  off: string;
  /** For the operator, when the server was meant to be on. */
  problem?: string;
}
