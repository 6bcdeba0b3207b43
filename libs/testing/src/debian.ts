import { execFile } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { cacheFolder, findProgram } from "@tripmate/platform/programs";

/**
 * The path of a program that conda-forge lacks. If it is missing, Debian's package is unpacked
 * into the user's cache, which needs no root and starts no service.
 */
export async function programFromDebian(program: string, debianPackage: string): Promise<string> {
  const folder = cacheFolder(`debian-${debianPackage}`, process.env);
  const find = () => findProgram([program], process.env, [join(folder, "usr/bin")]);
  if (!find() && findProgram(["apt-get"], process.env)) {
    console.error(`Unpacking Debian's ${debianPackage} into ${folder}`);
    await mkdir(folder, { recursive: true });
    const unpack = 'apt-get download "$0" && dpkg-deb --extract "$0"_*.deb . && rm "$0"_*.deb';
    await promisify(execFile)("sh", ["-c", unpack, debianPackage], { cwd: folder });
  }
  const found = find();
  if (!found) throw new Error(`This test needs ${program}, or apt-get to fetch it.`);
  return found;
}
