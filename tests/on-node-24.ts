// Runs a command on the Node version that the image uses, which comes from conda-forge.
import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { condaPrefix } from "@tripmate/testing/conda";

const [program = "node", ...args] = process.argv.slice(2);
const prefix = await condaPrefix({ name: "node-24", packages: ["nodejs=24"], programs: ["node"] });
const PATH = [join(prefix, "bin"), process.env["PATH"]].join(delimiter);

const { status } = spawnSync(program, args, { env: { ...process.env, PATH }, stdio: "inherit" });
process.exitCode = status ?? 1;
