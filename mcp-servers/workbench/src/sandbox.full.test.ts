import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startJsonService } from "@tripmate/testing/json-service";
import { connectOverStdio } from "@tripmate/testing/own-mcp";
import { prepareWorkbench } from "@tripmate/testing/workbench";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { SERVER, threadOn } from "./workbench.fixture.ts";

const SECRET = "sk-only-for-the-server";
const PATIENTLY = { timeout: 60_000 };
let env, folder, client;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "tripmate-test-"));
  env = { ...(await prepareWorkbench()), TMPDIR: folder };
  client = await connectOverStdio(SERVER, {
    ...env,
    OPENAI_API_KEY: SECRET,
    TRIPMATE_WORKBENCH_MEMORY_MB: "512",
    TRIPMATE_WORKBENCH_DISK_MB: "2",
  });
}, 600_000);

afterAll(async () => {
  await client.close();
  rmSync(folder, { recursive: true });
});

async function serverWith(settings) {
  const own = await connectOverStdio(SERVER, { ...env, ...settings });
  onTestFinished(() => own.close());
  return own;
}

const textOf = async (code) => (await threadOn(client).run(code)).text;

/** A process's state as /proc gives it. One that only waits to be reaped counts as gone. */
function statusOf(pid) {
  try {
    const [state, parent] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    return state === "Z" ? undefined : { state, parent };
  } catch {
    return undefined;
  }
}

const childrenOf = (pid) =>
  readdirSync("/proc").filter((other) => statusOf(other)?.parent === String(pid));
const interpretersOf = (server) => childrenOf(server.transport.pid).flatMap(childrenOf);

describe("Python cannot reach", () => {
  test("a server on the host's loopback", async () => {
    const service = await startJsonService(() => ({ body: {} }));
    onTestFinished(() => service.close());
    const text = await textOf(`import urllib.request\nurllib.request.urlopen("${service.url}")`);
    expect(text).toMatch(/Network is unreachable[^]*There is no network/);
    expect(service.requests).toEqual([]);
    expect((await fetch(service.url)).ok).toBe(true);
  });

  test("the host's files or the server's environment", async () => {
    const file = join(folder, "secret.txt");
    writeFileSync(file, SECRET);
    expect(await textOf(`open("${file}")`)).toContain("FileNotFoundError");
    expect(await textOf(`open("${SERVER[0]}")`)).toContain("FileNotFoundError");
    const variables = await textOf("import os\ndict(os.environ)");
    expect(variables).toContain("MPLBACKEND");
    expect(variables).not.toMatch(new RegExp(`${SECRET}|TRIPMATE`));
  });

  test("another session's variables, files or attachments", async () => {
    const first = threadOn(client);
    await first.send({ "mine.txt": "private" });
    const look = "import glob\n'x' in dir(), len(glob.glob('/*/*.txt'))";
    await first.run("x = 1\nfor path in ['a.txt', '/tmp/b.txt']: open(path, 'w').close()");
    expect((await first.run(look)).text).toBe("(True, 4)");
    expect(await textOf(look)).toBe("(False, 0)");
  });

  test.each(["/new", "/dev/new", "/opt/packages/new", "/opt/workbench/new", "/attachments/new"])(
    "%s to write it",
    async (path) => {
      expect(await textOf(`open("${path}", "w")`)).toContain("Read-only file system");
    },
  );
});

describe("the limit holds on", () => {
  test("memory", async () => {
    expect(await textOf("len(bytes(100 * 2**20))")).toBe("104857600");
    expect(await textOf("len(bytes(600 * 2**20))")).toMatch(/MemoryError\n.*512 MB/);
    const raise = "import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))";
    expect(await textOf(raise)).toContain("not allowed to raise");
    expect(await textOf("import os\nos.memfd_create('uncounted')")).toContain("PermissionError");
  });

  test.each([
    "import os\nos.fork() or os._exit(0)",
    "import subprocess, sys\nsubprocess.run([sys.executable, '-V'])",
    "import threading\nthreading.Thread().start()",
  ])("processes: %j", async (code) => {
    expect(await textOf(code)).toContain("processes and threads cannot be started");
  });

  test.each(["/work", "/tmp"])("disk, in %s", async (path) => {
    const write = (mb) => textOf(`open("${path}/data", "wb").write(bytes(${mb} * 2**20))`);
    expect(await write(1)).toBe("1048576");
    expect(await write(3)).toContain("No space left on device");
  });

  test("output", async () => {
    const long = await textOf("print('start' + 'x' * 100_000 + 'end')");
    expect(long).toMatch(/^startx+\n\[\d+ characters left out\]\nx+end$/);
    expect(long.length).toBeLessThan(6100);
    expect(await textOf("for _ in range(5000): print('x' * 10_000)")).toContain(
      "printing too much",
    );
  });

  test("time, and the variables survive unless the code will not stop", async () => {
    const thread = threadOn(await serverWith({ TRIPMATE_WORKBENCH_CALL_SECONDS: "2" }));
    const slow = await thread.run("import signal, time\nx = 1\ntime.sleep(100)");
    expect(slow).toMatchObject({ isError: true, text: expect.stringMatching(/limit of 2 s\.$/) });
    expect((await thread.run("x")).text).toBe("1");
    const deaf = await thread.run("signal.signal(signal.SIGINT, signal.SIG_IGN)\ntime.sleep(100)");
    expect(deaf.text).toMatch(/limit of 2 s\.\n.*variables were lost/);
  });

  test("live interpreters: the longest idle gives way, and a busy one never does", async () => {
    const server = await serverWith({ TRIPMATE_WORKBENCH_INTERPRETERS: "2" });
    const [a, b, c] = [threadOn(server), threadOn(server), threadOn(server)];
    await b.send({ "kept.txt": "kept" });
    for (const thread of [a, b, a, c]) await thread.run("x = 1");
    expect((await a.run("x")).text).toBe("1");
    expect((await b.run("open('kept.txt').read()")).text).toMatch(/^Earlier variables.*\n'kept'$/);

    const cancel = new AbortController();
    const busy = [a, b].map((thread) => thread.run("import time\ntime.sleep(50)", cancel.signal));
    expect((await c.run("1")).text).toContain("Every Python interpreter is busy");
    cancel.abort();
    await Promise.allSettled(busy);
  });

  test("idle time", async () => {
    const server = await serverWith({ TRIPMATE_WORKBENCH_IDLE_SECONDS: "1" });
    const thread = threadOn(server);
    await thread.send({ "a.txt": "a" });
    await thread.run("x = 1");
    await expect.poll(() => interpretersOf(server), PATIENTLY).toEqual([]);
    expect((await thread.list({ "a.txt": "a" })).structured).toEqual({ missing: ["a.txt"] });
    expect((await thread.run("x")).text).toMatch(/^Earlier variables were lost[^]*NameError/);
  });
});

test.each([
  "for fd in range(10):\n  with suppress(OSError): os.write(fd, b'{\"error\": null}\\n\\xff')",
  "os.closerange(0, 10)",
  "sys.stdout.close()\nsys.stderr = None",
  "os.set_blocking(1, False)",
  "print(sys._getframe(2).f_locals['request']['marker'] + 'not JSON')",
])("the session answers again after code that plays with its descriptors: %j", async (code) => {
  const thread = threadOn(client);
  await thread.run(`import os, sys\nfrom contextlib import suppress\n${code}`);
  expect(await thread.run("print(6 * 7)")).toMatchObject({
    isError: false,
    text: expect.stringMatching(/^42$/m),
  });
});

test("an interpreter is frozen between calls, and dies with a killed server", async () => {
  const server = await serverWith({});
  await threadOn(server).run("1");
  const [python] = interpretersOf(server);
  await expect.poll(() => statusOf(python)?.state, PATIENTLY).toBe("T");
  process.kill(server.transport.pid, "SIGKILL");
  await expect.poll(() => statusOf(python), PATIENTLY).toBeUndefined();
});

test("attachments leave the disk with their server, or after it if it was killed", async () => {
  const TMPDIR = mkdtempSync(join(folder, "own-"));
  const [dead, live] = ["tripmate-attachments-dead", "tripmate-attachments-live"];
  for (const name of [dead, live]) mkdirSync(join(TMPDIR, name));
  utimesSync(join(TMPDIR, dead), 0, 0);
  const server = await serverWith({ TMPDIR });
  await threadOn(server).send({ "a.txt": "a" });
  expect(readdirSync(TMPDIR, { recursive: true }).join()).toContain("a.txt");
  process.kill(server.transport.pid, "SIGTERM");
  await expect.poll(() => readdirSync(TMPDIR), PATIENTLY).toEqual([live]);
});
