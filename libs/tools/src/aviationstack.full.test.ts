import { TOOLS } from "@tripmate/contracts";
import { pathWith } from "@tripmate/testing/conda";
import { expect, test } from "vitest";
import { z } from "zod";
import { useToolboxes } from "./tools.fixture.ts";

const INSTALL_MS = 600_000;
const openToolbox = useToolboxes();

/** Python writes an optional argument as `anyOf` its type and null. */
const typesOf = (schema) => (schema.anyOf ?? [schema]).map(({ type }) => type);

test(
  "the real aviationstack-mcp lists our tools with our arguments",
  { timeout: INSTALL_MS },
  async () => {
    const PATH = await pathWith({
      name: "python",
      packages: ["uv", "python=3.13"],
      programs: ["uvx", "python3.13"],
    });
    const inherited = Object.entries(process.env).filter(([name]) => /^(UV|SSL)_/.test(name));
    // Not offline, so that the default command is the one launched. No tool is called.
    const { servers } = openToolbox({
      ...Object.fromEntries(inherited),
      PATH,
      TRIPMATE_OFFLINE: "0",
      AVIATION_STACK_API_KEY: "not-a-real-key",
    });
    const listed = await servers
      .get("aviationstack")
      .listTools({ signal: new AbortController().signal, timeoutMs: INSTALL_MS });

    const ours = Object.entries(TOOLS).filter(([, { server }]) => server === "aviationstack");
    expect(ours.map(([name]) => name)).toEqual(["list_airports", "list_airlines"]);
    for (const [name, contract] of ours) {
      const theirs = listed.find((tool) => tool.name === name)?.inputSchema;
      const sent = z.toJSONSchema(contract.input).properties;
      expect(Object.keys(theirs?.properties ?? {}), name).toEqual(
        expect.arrayContaining(Object.keys(sent)),
      );
      expect(Object.keys(sent), name).toEqual(expect.arrayContaining(theirs.required ?? []));
      for (const [argument, { type }] of Object.entries(sent)) {
        expect(typesOf(theirs.properties[argument]), `${name}.${argument}`).toContain(type);
      }
    }
  },
);
