// A provider refuses a whole request for one tool's schema, so each is rebuilt from the keywords
// that all of them take. The server still checks a call against the schema that it meant.
import { allOf, eitherOf, oneObjectOf, sentences } from "./combine.ts";
import { lookUp, SchemaNode, type JsonType, type PlainSchema } from "./node.ts";

const MOST_NODES = 3000;
const MOST_LEVELS = 40;
/** References that multiply past `MOST_NODES` are followed less far. */
const REFERENCE_DEPTHS = [8, 2, 1];

const BOUNDS: Partial<Record<JsonType, string[]>> = {
  string: ["minLength", "maxLength"],
  number: ["minimum", "maximum"],
  integer: ["minimum", "maximum"],
  array: ["minItems", "maxItems"],
};
/** Some provider refuses each of these, yet a model can use them, so they join the description. */
const HINTS = ["format", "pattern", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"];
/** Gemini takes no array whose items have no type. */
const ANY_ITEM: PlainSchema = {
  anyOf: [{ type: "string" }, { type: "number" }, { type: "boolean" }, { type: "object" }],
};

const MERGED = "its choice between objects was merged into one";

class TooLarge extends Error {}

interface Position {
  level: number;
  /** The references that led here. */
  refs: string[];
}

const isTyped = ({ type, anyOf }: PlainSchema): boolean => Boolean(type ?? anyOf);

const allowedValues = (node: SchemaNode): unknown[] =>
  node.enum ?? (node["const"] === undefined ? [] : [node["const"]]);

function typesOf(node: SchemaNode): JsonType[] {
  if (node.type?.length) return node.type;
  if (node.properties || Array.isArray(node.required)) return ["object"];
  if (node["items"] || node.prefixItems) return ["array"];
  const kinds = allowedValues(node).map((value) => typeof value);
  return (["string", "number", "boolean"] as const).filter((type) => kinds.includes(type));
}

function annotationsOf(node: SchemaNode): PlainSchema {
  const hints = HINTS.filter((name) => ["string", "number"].includes(typeof node[name])).map(
    (name) => `(${name}: ${String(node[name])})`,
  );
  // Gemini takes an `enum` only of text, and none that is empty.
  const values = allowedValues(node).filter((value) => value !== null);
  if (values.some((value) => typeof value !== "string" || value === "")) {
    hints.push(`(one of ${JSON.stringify(values)})`);
  }
  const given = node["default"] ?? undefined;
  return {
    ...sentences(node.description, ...hints),
    ...(given !== undefined && { default: given }),
  };
}

/** One pass over one schema. */
class Mender {
  readonly flaws = new Set<string>();
  readonly #root: unknown;
  readonly #referenceDepth: number;
  #nodes = 0;

  constructor(root: unknown, referenceDepth: number) {
    this.#root = root;
    this.#referenceDepth = referenceDepth;
  }

  mend(written: unknown, { level, refs }: Position): PlainSchema {
    if (++this.#nodes > MOST_NODES || level > MOST_LEVELS) throw new TooLarge();
    const node = SchemaNode.parse(written);
    const below = { level: level + 1, refs };
    const mendAll = (schemas: unknown[] = []) => schemas.map((schema) => this.mend(schema, below));

    const own = eitherOf(typesOf(node).map((type) => this.#typed(type, node, below)));
    const referred = node.$ref === undefined ? [] : [this.#follow(node.$ref, below)];
    const parts = [own, ...referred, ...mendAll(node.allOf)].filter(isTyped);
    const branches = mendAll(node.anyOf ?? node.oneOf);
    if (branches.length > 0 && parts.some(({ type }) => type === "object")) {
      this.flaws.add(MERGED);
      parts.push({ anyOf: branches });
    } else if (branches.length > 0 && branches.every(isTyped)) {
      parts.push(eitherOf(branches));
    }
    const whole = parts.length > 1 ? allOf(parts) : parts[0];
    const annotations = annotationsOf(node);
    return { ...whole, ...annotations, ...sentences(annotations.description, whole?.description) };
  }

  #follow(ref: string, { level, refs }: Position): PlainSchema {
    const target = lookUp(this.#root, ref);
    if (target === undefined) {
      this.flaws.add("a $ref that leads nowhere now takes any value");
      return {};
    }
    if (!refs.includes(ref) && refs.length < this.#referenceDepth) {
      return this.mend(target, { level, refs: [...refs, ref] });
    }
    this.flaws.add("a $ref that repeats or goes too deep was cut short");
    const { type = typesOf(SchemaNode.parse(target)), description } = SchemaNode.parse(target);
    return this.mend({ type, description }, { level, refs });
  }

  #typed(type: JsonType, node: SchemaNode, below: Position): PlainSchema {
    const bounds = (BOUNDS[type] ?? []).filter((name) => node[name] !== undefined);
    const bounded = { type, ...Object.fromEntries(bounds.map((name) => [name, node[name]])) };
    if (type === "object") return { ...bounded, ...this.#members(node, below) };
    if (type === "array") return { ...bounded, items: this.#items(node, below) };
    const texts = allowedValues(node).filter((value) => typeof value === "string");
    const isEnum = type === "string" && texts.length > 0 && !texts.includes("");
    return isEnum ? { ...bounded, enum: [...new Set(texts)] } : bounded;
  }

  #items(node: SchemaNode, below: Position): PlainSchema {
    const written = [node.prefixItems ?? [], node["items"] || []].flat();
    const items = eitherOf(written.map((item) => this.mend(item, below)));
    if (isTyped(items)) return items;
    if (written.length === 0) this.flaws.add("an array without items was given them");
    return { ...ANY_ITEM, ...items };
  }

  #members(node: SchemaNode, below: Position): PlainSchema {
    const declared = Object.entries(node.properties ?? {}).filter(([, schema]) => schema !== false);
    const required = new Set([
      ...(Array.isArray(node.required) ? node.required : []),
      ...declared
        .filter(([, schema]) => SchemaNode.parse(schema).required === true)
        .map(([name]) => name),
    ]);
    const properties = new Map<string, PlainSchema>(
      declared.map(([name, schema]) => [name, this.mend(schema, below)]),
    );
    for (const name of required) if (!properties.has(name)) properties.set(name, {});

    const others = node["additionalProperties"] ?? undefined;
    return {
      // With an empty `properties`, a model that is held to the schema can send only `{}`.
      ...(properties.size > 0 && { properties: Object.fromEntries(properties) }),
      ...(required.size > 0 && { required: [...required] }),
      ...(others !== undefined && { additionalProperties: this.#others(others, below) }),
    };
  }

  #others(written: unknown, below: Position): PlainSchema | boolean {
    const others = this.mend(written, below);
    return isTyped(others) ? others : written !== false;
  }
}

/** `flaws` names each change that makes the schema say less than it did. */
export type Mended = { schema: PlainSchema; flaws: string[] } | { unusable: string };

function asObject(root: PlainSchema, flaws: Set<string>): Mended {
  const types = (root.anyOf ?? [root]).map(({ type = "object" }) => type);
  if (!types.includes("object")) return { unusable: "its arguments are not an object" };
  if (!root.anyOf) {
    return { schema: { type: "object", properties: {}, ...root }, flaws: [...flaws] };
  }

  flaws.add(MERGED);
  const merged = oneObjectOf(root.anyOf);
  return {
    schema: { ...merged, ...sentences(root.description, merged.description) },
    flaws: [...flaws],
  };
}

/** A tool's input schema as an object schema without references. It never throws. */
export function mendSchema(written: unknown): Mended {
  if (typeof written === "string" || Array.isArray(written)) {
    return { unusable: "its schema is not an object" };
  }
  for (const referenceDepth of REFERENCE_DEPTHS) {
    const mender = new Mender(written, referenceDepth);
    try {
      return asObject(mender.mend(written, { level: 0, refs: [] }), mender.flaws);
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
    }
  }
  return { unusable: `its schema has over ${MOST_NODES} parts or ${MOST_LEVELS} levels` };
}
