import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { loadEnvFile } from "./env-file.ts";

const folder = mkdtempSync(join(tmpdir(), "tripmate-env-"));
afterAll(() => rmSync(folder, { recursive: true }));

function load(content, given = {}) {
  const env = { ...given, DOTENV_PATH: join(folder, ".env") };
  writeFileSync(env.DOTENV_PATH, content);
  const problems = loadEnvFile(env);
  delete env.DOTENV_PATH;
  return { env, problems };
}

it.each([
  ["UTF-16", Buffer.from("\ufeffCITY=Málaga\r\n", "utf16le")],
  ["UTF-8 with a byte order mark", "\ufeffCITY=Málaga\r\n"],
  ["Windows-1252", Buffer.from("CITY=Málaga\r\n", "latin1")],
])("reads a file in %s", (_, content) => {
  expect(load(content)).toEqual({ env: { CITY: "Málaga" }, problems: [] });
});

it("fills in ${NAME} from the environment first, then from anywhere in the file", () => {
  const lines = [
    'URL="redis://:${PASSWORD}@${HOST}:${PORT:-6379}"',
    "PASSWORD='a${HOST}'",
    "HOST=file",
  ];
  expect(load(lines.join("\n"), { HOST: "shell" })).toEqual({
    env: { URL: "redis://:a${HOST}@shell:6379", PASSWORD: "a${HOST}", HOST: "shell" },
    problems: [],
  });
});

it("leaves every other $ in a secret alone", () => {
  const unit = fc.constantFrom("$", "$$", "$HOME", "$(id)", "$&", "\\$", "${x}", "${", "a");
  const staysWhole = (secret) => {
    const { env, problems } = load(`TRIPMATE_KEY=${secret}\nCOPY=\${TRIPMATE_KEY}`, { HOME: "/" });
    expect(env).toMatchObject({ TRIPMATE_KEY: secret, COPY: secret });
    expect(problems.filter(({ isFatal }) => isFatal)).toEqual([]);
  };
  fc.assert(fc.property(fc.string({ unit }), staysWhole), { seed: 6, numRuns: 100 });
});

it("stops for an unset or circular reference in a setting, but not in another program's", () => {
  expect(
    load("TRIPMATE_A=${NOBODY}\nTRIPMATE_B=${TRIPMATE_B}\nOTHER=${NOBODY}").problems,
  ).toMatchObject([
    { about: "TRIPMATE_A", isFatal: true },
    { about: "TRIPMATE_B", isFatal: true },
    { about: "OTHER", isFatal: false },
  ]);
});

it("numbers the lines that it cannot read, without quoting them", () => {
  const lines = ["# note", 'PEM="first', "second", 'third"', '$env:KEY="hunter2"', "export A=1"];
  expect(load(lines.join("\r\n")).problems).toMatchObject([
    { detail: "line 5 is not NAME=value, and is ignored", isFatal: false },
  ]);
});

it("reports a UTF-8 file to which PowerShell has added a line in UTF-16", () => {
  const mixed = Buffer.concat([
    Buffer.from("A=1\r\n"),
    Buffer.from("TRIPMATE_PORT=8000\r\n", "utf16le"),
  ]);
  expect(load(mixed).problems).not.toEqual([]);
});

it("passes over a Python environment named .env", () => {
  const DOTENV_PATH = join(folder, "venv");
  mkdirSync(DOTENV_PATH);
  expect(loadEnvFile({ DOTENV_PATH })).toEqual([]);
});
