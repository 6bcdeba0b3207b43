import { loadSpecialists } from "@tripmate/cli/registry";
import type { Roster } from "./node-worker.ts";

/** The built-in specialists, and none from outside. */
export const roster: Roster = {
  builtIn: await loadSpecialists(),
  readOutside: () => Promise.resolve([]),
};
