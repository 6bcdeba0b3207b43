import { isIPv6 } from "node:net";

const EVERY_ADDRESS = ["0.0.0.0", "::"];

/** The URL by which this machine reaches a server of its own that listens on `host`. */
export function localUrl(host: string, port: number): string {
  if (EVERY_ADDRESS.includes(host)) return `http://127.0.0.1:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
