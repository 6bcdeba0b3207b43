// Turns `allOf`, and a choice between objects, into one object that takes whatever they take.
import type { PlainSchema } from "./node.ts";

const distinct = (schemas: PlainSchema[]): PlainSchema[] => [
  ...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values(),
];

/** A name that is only required has a schema that says nothing. */
const isTelling = (schema: PlainSchema): boolean => Object.keys(schema).length > 0;

export const sentences = (...texts: (string | undefined)[]): Pick<PlainSchema, "description"> => {
  const description = [...new Set(texts.filter(Boolean))].join(" ");
  return description ? { description } : {};
};

/** A value that may be any of these. */
export function eitherOf(schemas: PlainSchema[]): PlainSchema {
  const choices = distinct(
    schemas.flatMap((schema) => (schema.description ? schema : (schema.anyOf ?? schema))),
  );
  const [first = {}] = choices;
  if (choices.length <= 1) return first;
  if (choices.every((choice) => choice.enum)) {
    const values = new Set(choices.flatMap((choice) => choice.enum ?? []));
    const descriptions = choices.map(({ description }) => description);
    return { type: "string", enum: [...values], ...sentences(...descriptions) };
  }
  return { anyOf: choices };
}

function propertiesOf(
  objects: PlainSchema[],
  combine: (schemas: PlainSchema[]) => PlainSchema,
): Record<string, PlainSchema> {
  const byName = new Map<string, PlainSchema[]>();
  for (const [name, schema] of objects.flatMap(({ properties = {} }) =>
    Object.entries(properties),
  )) {
    byName.set(name, [...(byName.get(name) ?? []), schema].filter(isTelling));
  }
  return Object.fromEntries([...byName].map(([name, schemas]) => [name, combine(schemas)]));
}

/** A value that is all of these. Where they disagree, the last has its way. */
export function allOf(schemas: PlainSchema[]): PlainSchema {
  const description = sentences(...schemas.map((schema) => schema.description));
  if (!schemas.some(({ type }) => type === "object")) {
    const lastTyped = schemas.findLast(({ type, anyOf }) => type ?? anyOf);
    const agreeing = schemas.filter(({ type }) => type && type === lastTyped?.type);
    return {
      ...agreeing.reduce((all, one) => ({ ...all, ...one }), {}),
      ...lastTyped,
      ...description,
    };
  }

  const objects = schemas.filter(({ type }) => type === "object");
  const choices = schemas.flatMap(({ anyOf }) => (anyOf ? oneObjectOf(anyOf) : []));
  // One branch's narrower idea of a property must not replace what holds for all of them.
  const declared = Object.entries(propertiesOf(objects, allOf));
  const required = new Set([...objects, ...choices].flatMap((schema) => schema.required ?? []));
  return {
    type: "object",
    ...sentences(...[description, ...choices].map((schema) => schema.description)),
    properties: {
      ...Object.fromEntries(declared),
      ...propertiesOf(choices, allOf),
      ...Object.fromEntries(declared.filter(([, schema]) => isTelling(schema))),
    },
    ...(required.size > 0 && { required: [...required] }),
  };
}

/** What the choice demanded is left to a sentence, and to the server's own check. */
export function oneObjectOf(branches: PlainSchema[]): PlainSchema {
  const objects = branches
    .flatMap((branch) => (branch.anyOf ? oneObjectOf(branch.anyOf) : branch))
    .filter(({ type }) => type === "object");
  const demands = objects.map(({ required = [] }) => required);
  const required = (demands[0] ?? []).filter((name) =>
    demands.every((names) => names.includes(name)),
  );
  const isChoice = demands.every((names) => names.length > required.length) && demands.length > 1;
  const choices = demands.map((names) => names.join(" and ")).join(", or ");
  return {
    type: "object",
    ...(isChoice && { description: `Give ${choices}.` }),
    properties: propertiesOf(objects, eitherOf),
    ...(required.length > 0 && { required }),
  };
}
