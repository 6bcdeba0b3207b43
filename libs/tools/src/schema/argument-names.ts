import type { PlainSchema } from "./node.ts";

/** Claude refuses a tool with an argument named otherwise, such as `$filter` or `ids[]`. */
const VALID_NAME = /^[\w.-]{1,64}$/;
const LONGEST_STEM = 58;

/** `serverNames` leads from each new name back to the server's. */
export function renameArguments(schema: PlainSchema): {
  schema: PlainSchema;
  serverNames: Map<string, string>;
} {
  const properties = Object.entries(schema.properties ?? {});
  const taken = new Set(properties.map(([name]) => name));
  const newNames = new Map<string, string>();
  for (const [name] of properties.filter(([each]) => !VALID_NAME.test(each))) {
    const stem = name.replaceAll(/[^\w.-]/g, "_").slice(0, LONGEST_STEM) || "_";
    let free = stem;
    for (let number = 2; taken.has(free); number++) free = `${stem}_${number}`;
    taken.add(free);
    newNames.set(name, free);
  }

  const offered = (name: string) => newNames.get(name) ?? name;
  return {
    schema: {
      ...schema,
      properties: Object.fromEntries(properties.map(([name, value]) => [offered(name), value])),
      ...(schema.required && { required: schema.required.map(offered) }),
    },
    serverNames: new Map([...newNames].map(([name, newName]) => [newName, name])),
  };
}
