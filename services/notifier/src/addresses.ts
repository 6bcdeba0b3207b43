import ipaddr from "ipaddr.js";

/** A host name, an address or a CIDR range, and for the first two perhaps one port. */
export interface Allowance {
  host: string;
  port: number | null;
}

/** Where a connection is about to go: the URL's host and port, and the address it resolved to. */
export interface Destination {
  host: string;
  port: number;
  address: string;
}

/** The host is a name, an IPv4 address, or an IPv6 address in brackets. */
const HOST_AND_PORT = /^(?<host>[\w.-]+|\[[\da-f:]+\])(?::(?<port>\d{1,5}))?$/;

export const withoutBrackets = (host: string) => host.replace(/^\[|\]$/g, "");

/** Null if the entry is none of those forms. */
export function parseAllowance(entry: string): Allowance | null {
  if (ipaddr.isValid(entry) || ipaddr.isValidCIDR(entry)) return { host: entry, port: null };
  const { host, port } = HOST_AND_PORT.exec(entry.toLowerCase())?.groups ?? {};
  if (!host || Number(port) > 65_535) return null;
  return { host: withoutBrackets(host), port: port ? Number(port) : null };
}

function covers({ host, port }: Allowance, destination: Destination): boolean {
  if (port !== null && port !== destination.port) return false;
  const address = ipaddr.process(destination.address);
  if (ipaddr.isValidCIDR(host)) {
    const range = ipaddr.parseCIDR(host);
    return range[0].kind() === address.kind() && address.match(range);
  }
  if (ipaddr.isValid(host)) return ipaddr.process(host).toString() === address.toString();
  return host === destination.host;
}

/** The only part of IPv6 that is given out. The rest includes old forms that embed IPv4. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/** Public addresses may be called. Private, loopback, link-local and reserved ones must be allowed. */
export function mayConnect(destination: Destination, allowances: readonly Allowance[]): boolean {
  const address = ipaddr.process(destination.address);
  const isPublic =
    address.range() === "unicast" && (address.kind() === "ipv4" || address.match(GLOBAL_IPV6));
  return isPublic || allowances.some((allowance) => covers(allowance, destination));
}
