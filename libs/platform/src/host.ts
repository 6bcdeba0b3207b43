import type { Connections } from "./connections.ts";
import type { Logger } from "./log.ts";
import type { Keyspace } from "./partitions.ts";
import type { Env } from "./settings.ts";

/** The fleet's Redis, as one process sees it. */
export interface Store extends Keyspace, Connections {}

/** What a process lends to the services that run in it. */
export interface Host {
  readonly env: Env;
  readonly log: Logger;
  readonly store: Store;
  /** The script that starts one of our own MCP servers. */
  readonly mcpServerScript: (name: string) => string;
  /** Node's options for those servers. */
  readonly mcpServerFlags?: readonly string[];
  /** Makes a resource once per process, keyed by its factory, for all the services in it. */
  shared<Resource>(create: (host: Host) => Resource): Resource;
  /** Resolves once all of the process's services are set up, and never if one cannot be. Take no work before. */
  readonly started: Promise<void>;
  /** Stops taking work and finishes what is in hand, until `deadline` aborts. All run at once. */
  readonly onDrain: (drain: (deadline: AbortSignal) => Promise<void>) => void;
  /** Releases a resource after the drain, in reverse order of registration. */
  readonly onClose: (close: () => Promise<void> | void) => void;
}

/** Resolves once the service is set up. A service that listens gives its base URL. */
export type Service = (host: Host) => Promise<{ url?: string }>;
