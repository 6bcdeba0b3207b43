import { z } from "zod";
import type { ChatRequest } from "../model-wire.ts";

const Node = z.looseObject({ properties: z.record(z.string(), z.unknown()).optional() });
type Node = z.infer<typeof Node>;

function* nodesIn(schema: unknown): Generator<Node> {
  const node = Node.safeParse(schema).data;
  if (!node) return;
  yield node;
  const parts = [Object.values(node.properties ?? {}), node["items"], node["anyOf"]].flat();
  for (const part of parts) yield* nodesIn(part);
}

/** The first of these keywords that the schema has, at any depth. */
export function keywordIn(schema: unknown, keywords: string[]): string | undefined {
  return [...nodesIn(schema)].flatMap(Object.keys).find((name) => keywords.includes(name));
}

export const hasBareArray = (schema: unknown) =>
  [...nodesIn(schema)].some((node) => node["type"] === "array" && !("items" in node));

export const isUnionAtRoot = (schema: unknown) =>
  ["oneOf", "anyOf", "allOf"].some((keyword) => keyword in (Node.safeParse(schema).data ?? {}));

export const toolsIn = ({ tools = [] }: ChatRequest) =>
  tools.map(({ function: { name, parameters } }, at) => ({ name, parameters, at }));

export const schemaIn = ({ response_format }: ChatRequest) => response_format?.json_schema?.schema;
