import { trySandbox } from "@tripmate/mcp-workbench/availability";
import { setUpWorkbench } from "@tripmate/mcp-workbench/setup";
import type { Env } from "@tripmate/platform";
import { say } from "../terminal/text.ts";

export interface WorkbenchOptions {
  readonly check: boolean;
}

export async function setUp({ check }: WorkbenchOptions, env: Env): Promise<void> {
  const folder = await setUpWorkbench(env, say);
  say(`The Python environment is in ${folder}.`);
  if (!check) return;
  const sandbox = await trySandbox(env);
  if ("off" in sandbox) throw new Error(sandbox.off);
  say("The sandbox works. The assistant offers its Python tools from its next start.");
}
