import type { Dialect } from "./dialects.ts";

export interface Address {
  /** The base URL, with no query and no slash at its end. */
  url: string;
  /** Sent with every call, such as Azure's `api-version`. */
  query: Record<string, string>;
}

/** Providers' consoles show the URL of one endpoint, and that is what people paste. */
const ENDPOINT = /(\/(chat\/completions|responses|messages))?\/*$/;

export function addressOf(text: string, { basePath }: Pick<Dialect, "basePath">): Address {
  const { origin, pathname, searchParams } = new URL(text);
  const path = pathname.replace(ENDPOINT, "");
  if (!basePath) return { url: origin + path, query: Object.fromEntries(searchParams) };

  const segments = path.split("/");
  const start = segments.lastIndexOf(basePath.split("/")[1] ?? "");
  const prefix = start < 0 ? path : segments.slice(0, start).join("/");
  return { url: origin + prefix + basePath, query: {} };
}
