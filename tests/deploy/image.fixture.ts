// Carries out deploy/Dockerfile without an engine. Each stage's file system is a folder, its
// absolute paths are moved into that folder, and conda-forge stands in for base images and apt.
import { chmod, cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import dockerignore from "@balena/dockerignore";
import { condaPrefix } from "@tripmate/testing/conda";
import { DockerfileParser, Env, type Instruction } from "dockerfile-ast";
import { z } from "zod";
import { CHECKOUT, checkoutFiles, run } from "./checkout.fixture.ts";

const PROGRAMS_IN: Record<string, string[]> = {
  "node:24-trixie-slim": ["node", "npm", "npx"],
  "astral/uv:0.12": ["uv", "uvx"],
  tini: ["tini"],
  bubblewrap: ["bwrap"],
  "python3.13": ["python3.13"],
  "ca-certificates": [],
};
/** An absolute path that belongs to the image, and not to this machine. */
const MOVED_PATH = /(?<=^|[\s=])\/(?:app|src|opt|tmp|usr\/local\/bin)\b/g;
const APT_INSTALL = /apt-get install -y --no-install-recommends ([^&]+)/;
/** How this machine reaches the registries. */
const BUILD_VARIABLES = /^(HOME|SSL_CERT_\w+|NODE_EXTRA_CA_CERTS|\w+_PROXY|UV_\w*INDEX\w*)$/i;

export interface Image {
  root: string;
  workdir: string;
  user: string;
  env: Record<string, string>;
  entrypoint: string[];
  healthcheck: string[];
}

export const within = ({ root }: Image, text: string): string =>
  text.replace(MOVED_PATH, (path) => root + path);

export function environmentOf(image: Image): Record<string, string> {
  const moved = Object.entries(image.env).map(
    ([name, value]) => [name, within(image, value)] as const,
  );
  return { ...Object.fromEntries(moved), PATH: within(image, "/usr/local/bin") + ":/usr/bin:/bin" };
}

const wordsOf = (step: Instruction) => step.getArguments().map((word) => word.getValue());
const shellFormOf = (step: Instruction) =>
  step.getTextContent().replace("RUN ", "").replaceAll("\\\n", "");
const execForm = (words: string[]) => z.array(z.string()).parse(JSON.parse(words.join(" ")));

async function readStages(): Promise<Map<string, Instruction[]>> {
  const text = await readFile(join(CHECKOUT, "deploy/Dockerfile"), "utf8");
  const stages = new Map<string, Instruction[]>();
  let steps: Instruction[] = [];
  for (const step of DockerfileParser.parse(text).getInstructions()) {
    if (step.getKeyword() === "FROM") stages.set(wordsOf(step)[2] ?? "default", (steps = []));
    steps.push(step);
  }
  return stages;
}

export async function readDockerignore() {
  const rules = await readFile(join(CHECKOUT, ".dockerignore"), "utf8");
  return dockerignore.default({ ignorecase: false }).add(rules);
}

/** Gives the function that builds a target. As with Docker, each stage is built once. */
export async function openBuilder(folder: string): Promise<(target: string) => Promise<Image>> {
  const prefix = await condaPrefix({
    name: "image",
    packages: ["nodejs=24", "tini", "python=3.13", "uv", "bubblewrap"],
    programs: Object.values(PROGRAMS_IN).flat(),
  });
  // A copy, since the image's user may not enter this user's home.
  await chmod(folder, 0o755);
  await run("cp", ["-a", prefix, join(folder, "conda")]);
  const context = join(folder, "context");
  for (const file of (await readDockerignore()).filter(await checkoutFiles())) {
    await cp(join(CHECKOUT, file), join(context, file));
  }
  const stages = await readStages();
  const built = new Map<string, Promise<Image>>();

  async function provide(image: Image, source: string): Promise<void> {
    const programs = PROGRAMS_IN[source];
    if (!programs) throw new Error(`Nothing stands in for ${source}`);
    for (const name of programs) {
      // Not a link: Python would look for its library beside the link.
      const script = `#!/bin/sh\nexec "${join(folder, "conda/bin", name)}" "$@"\n`;
      await writeFile(join(image.root, "usr/local/bin", name), script, { mode: 0o755 });
    }
  }

  async function startFrom(base: string, root: string): Promise<Image> {
    if (stages.has(base)) {
      const parent = await build(base);
      await run("cp", ["-al", parent.root, root]);
      return { ...structuredClone(parent), root };
    }
    for (const path of ["usr/local/bin", "tmp"]) await mkdir(join(root, path), { recursive: true });
    const image = { root, workdir: "/", user: "0:0", env: {}, entrypoint: [], healthcheck: [] };
    await provide(image, base);
    return image;
  }

  async function copy(image: Image, words: string[], from: string | undefined): Promise<void> {
    if (from && !stages.has(from)) return provide(image, from);
    const origin = from ? (await build(from)).root : context;
    const target = words.at(-1) ?? "";
    for (const source of words.slice(0, -1)) {
      const name = target.endsWith("/") ? basename(source) : "";
      const to = join(image.root, resolve(image.workdir, target), name);
      await mkdir(dirname(to), { recursive: true });
      await run("cp", [from ? "-alT" : "-aT", join(origin, source), to]);
    }
  }

  async function runStep(image: Image, command: string): Promise<void> {
    const packages = APT_INSTALL.exec(command)?.[1]?.trim().split(" ");
    if (packages) {
      for (const name of packages) await provide(image, name);
      return;
    }
    const inherited = Object.entries(process.env).filter(([name]) => BUILD_VARIABLES.test(name));
    await run("sh", ["-c", within(image, command)], {
      cwd: join(image.root, image.workdir),
      env: {
        ...Object.fromEntries(inherited),
        npm_config_prefer_offline: "true",
        ...environmentOf(image),
      },
    });
  }

  async function apply(image: Image, step: Instruction): Promise<void> {
    const words = wordsOf(step);
    const keyword = step.getKeyword();
    if (keyword === "RUN") await runStep(image, shellFormOf(step));
    else if (keyword === "COPY") await copy(image, words, sourceOf(step));
    else if (keyword === "USER") image.user = words.join("");
    else if (keyword === "ENTRYPOINT") image.entrypoint = execForm(words);
    else if (keyword === "HEALTHCHECK") image.healthcheck = execForm(words.slice(1));
    else if (keyword === "WORKDIR") {
      image.workdir = words.join("");
      await mkdir(join(image.root, image.workdir), { recursive: true });
    } else if (step instanceof Env) {
      for (const pair of step.getProperties()) image.env[pair.getName()] = pair.getValue() ?? "";
    } else if (!["EXPOSE", "CMD"].includes(keyword)) throw new Error(`${keyword} is not handled`);
  }

  async function buildStage(name: string): Promise<Image> {
    const [from, ...steps] = stages.get(name) ?? [];
    if (!from) throw new Error(`The Dockerfile has no stage ${name}`);
    const sources = steps.map((step) => sourceOf(step) ?? "").filter((from) => stages.has(from));
    await Promise.all(sources.map(build));
    const image = await startFrom(wordsOf(from)[0] ?? "", join(folder, name));
    for (const step of steps) await apply(image, step);
    return image;
  }

  function build(target: string): Promise<Image> {
    const image = built.get(target) ?? buildStage(target);
    built.set(target, image);
    return image;
  }
  return build;
}

function sourceOf(step: Instruction): string | undefined {
  return /^COPY --from=(\S+)/.exec(step.getTextContent())?.[1];
}
