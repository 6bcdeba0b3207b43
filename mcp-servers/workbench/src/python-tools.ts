import { defineTool, jsonResult, type Tool, type Tools } from "@tripmate/mcp-host";
import { z } from "zod";
import { Files } from "./attachments.ts";
import { describeOutcome } from "./python-result.ts";
import type { Sessions } from "./sessions.ts";
import type { Limits } from "./settings.ts";

const SESSION = "tripmate/session";
const INTERPRETER = "tripmate/interpreter";
const LONGEST_CODE = 100_000;

const Id = z.string().min(1).max(200).nullish();
const Meta = z.object({ [SESSION]: Id, [INTERPRETER]: Id });

const Code = z.object({
  // Checked by a refinement, which costs a model's context nothing.
  code: z.string().refine((code) => code.length <= LONGEST_CODE, {
    error: `must be at most ${LONGEST_CODE} characters`,
  }),
});

/** Small models wrap their code as they would in an answer. */
function withoutFence(code: string): string {
  const lines = code.trim().split("\n");
  const isFenced = lines[0]?.startsWith("```") && lines.at(-1) === "```";
  return isFenced ? lines.slice(1, -1).join("\n") : code;
}

export function pythonTools(sessions: Sessions, limits: Limits): Tools {
  const runner = (plotting: boolean, description: string): Tool =>
    defineTool({
      description,
      input: Code,
      async call({ code }, { meta, signal }) {
        const { [SESSION]: session, [INTERPRETER]: lastSeen } = Meta.parse(meta);
        const cell = { code: withoutFence(code), plotting };
        const outcome = await sessions.run(session ?? undefined, cell, signal);
        const lostVariables = Boolean(lastSeen) && lastSeen !== outcome.interpreter;
        return {
          ...describeOutcome(outcome, { lostVariables, plotting, limits }),
          _meta: { [INTERPRETER]: outcome.interpreter },
        };
      },
    });

  return {
    python_repl: runner(
      false,
      "Run Python and get what it prints. Variables last between calls. No network. " +
        "Attached files are in the working directory.",
    ),
    data_visualization: runner(
      true,
      "Draw a chart with Python (matplotlib, seaborn, pandas); open figures are shown to the " +
        "user. Shares python_repl's variables and files. No network, so sns.load_dataset fails: " +
        "build the data in code.",
    ),
    sync_files: defineTool({
      description: "For the host, not for models: gives a session its attached files.",
      input: z.object({ files: Files }),
      output: z.object({ missing: z.array(z.string()) }),
      async call({ files }, { meta, signal }) {
        const session = Meta.parse(meta)[SESSION];
        if (!session) throw new Error(`sync_files needs "${SESSION}" in the call's _meta.`);
        return jsonResult({ missing: await sessions.syncFiles(session, files, signal) });
      },
    }),
  };
}
