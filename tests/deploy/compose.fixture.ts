import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathWith } from "@tripmate/testing/conda";
import { z } from "zod";
import { CHECKOUT, run } from "./checkout.fixture.ts";

const ComposeService = z.looseObject({
  build: z.object({ target: z.string() }).loose().optional(),
  command: z.array(z.string()).nullable(),
  depends_on: z.record(z.string(), z.unknown()).default({}),
  environment: z.record(z.string(), z.string().nullable()).default({}),
  healthcheck: z.object({ test: z.array(z.string()) }).optional(),
});
export type ComposeService = z.infer<typeof ComposeService>;

const Project = z.looseObject({ services: z.record(z.string(), ComposeService) });

const installCompose = (): Promise<string> =>
  pathWith({ name: "compose", packages: ["docker-compose"], programs: ["docker-compose"] });

/** What `docker compose config` makes of our file, in a folder with only the given `.env`. */
export async function composeConfig(profiles: string[] = [], dotEnv?: Record<string, string>) {
  const folder = await mkdtemp(join(tmpdir(), "tripmate-compose-"));
  try {
    if (dotEnv) {
      const lines = Object.entries(dotEnv).map(([name, value]) => `${name}=${value}\n`);
      await writeFile(join(folder, ".env"), lines.join(""));
    }
    const args = [
      ...["--file", join(CHECKOUT, "docker-compose.yml"), "--project-directory", folder],
      ...profiles.flatMap((profile) => ["--profile", profile]),
      ...["config", "--format", "json"],
    ];
    const env = { PATH: await installCompose(), HOME: folder };
    const { stdout, stderr } = await run("docker-compose", args, { env });
    const project = Project.parse(JSON.parse(stdout.replaceAll(folder, ".")));
    return { ...project, warnings: stderr };
  } finally {
    await rm(folder, { recursive: true });
  }
}
