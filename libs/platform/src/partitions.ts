// Keys that are written together must share a slot of a Redis Cluster, so they share a partition.
// A single Redis has one partition, whose keys have no tag.
import { crc32 } from "node:zlib";
import { newId } from "./ids.ts";

/** All that the names of keys depend on. */
export interface Keyspace {
  /** Starts every key and channel: `${prefix}:…`. */
  readonly prefix: string;
  readonly isCluster: boolean;
}

/**
 * One hash tag from the middle of each 24th of the slots, so that 3, 4, 6, 8, 12 or 24 masters hold
 * equal numbers. Their order spreads the built-in queues. Stored keys depend on tags and order alike.
 */
const TAGS = [
  100, 153, 7, 61, 216, 131, 101, 93, 6, 60, 51, 226, 276, 160, 30, 427, 247, 151, 103, 246, 31,
  130, 417, 150,
];

/** What the keys of each partition start with. */
export function partitionsOf({ prefix, isCluster }: Keyspace): string[] {
  return isCluster ? TAGS.map((tag) => `${prefix}:{${tag}}`) : [prefix];
}

/** What the keys that belong to `owner`, such as a run's id, start with. */
export function partitionOf({ prefix, isCluster }: Keyspace, owner: string): string {
  return isCluster ? `${prefix}:{${TAGS[crc32(owner) % TAGS.length]}}` : prefix;
}

/** A new id in the partition of `owner`, so that one commit can write the keys of both. */
export function newIdBeside(keyspace: Keyspace, kind: string, owner: string): string {
  const partition = partitionOf(keyspace, owner);
  let id = newId(kind);
  while (partitionOf(keyspace, id) !== partition) id = newId(kind);
  return id;
}

/** A set or a counter that has a part in each partition. */
export interface SplitKey {
  /** The part in the partition of `owner`. */
  partFor(owner: string): string;
  parts(): string[];
}

export function splitKey(keyspace: Keyspace, name: string): SplitKey {
  return {
    partFor: (owner) => `${partitionOf(keyspace, owner)}:${name}`,
    parts: () => partitionsOf(keyspace).map((partition) => `${partition}:${name}`),
  };
}
