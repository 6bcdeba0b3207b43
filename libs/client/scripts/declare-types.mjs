// Writes the declarations of `tripmate/client` and `tripmate/agent` into assets/, which the bundle ships.
import { rmSync } from "node:fs";
import ts from "typescript";

const outDir = "assets/declarations";
const roots = ["src", "../contracts/src"].flatMap((folder) =>
  ts.sys.readDirectory(folder, [".ts"], ["**/*.test.ts", "**/*.fixture.ts"]),
);
const { config } = ts.readConfigFile("../../tsconfig.base.json", ts.sys.readFile);
const program = ts.createProgram([...roots, "../agent/src/public.ts"], {
  ...ts.convertCompilerOptionsFromJson(config.compilerOptions, ".").options,
  noEmit: false,
  noCheck: true,
  declaration: true,
  emitDeclarationOnly: true,
  rootDir: "..",
  outDir,
});

/** The workspaces are not installed with the package, so they are imported by path. */
const withPaths = (text) =>
  text
    .replaceAll('"@tripmate/contracts"', '"../../contracts/src/index.ts"')
    .replaceAll(/"@tripmate\/contracts\/([^"]+)"/g, '"../../contracts/src/$1.ts"');

rmSync("assets", { recursive: true, force: true });
const { diagnostics } = program.emit(undefined, (file, text) =>
  ts.sys.writeFile(file, withPaths(text)),
);
if (diagnostics.length > 0) {
  throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost({})));
}
