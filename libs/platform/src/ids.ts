import { createHash } from "node:crypto";
import { v7 } from "uuid";

/** An id such as `run_0194…` that sorts by time of creation. */
export const newId = (kind: string) => `${kind}_${v7().replaceAll("-", "")}`;

/** SHA-256 in hex, for putting users' text in a key or keeping a record without it. */
export const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The same for equal values, whatever the order of their keys. */
export const hashJson = (value: unknown) => sha256(JSON.stringify(value, sortKeys));
