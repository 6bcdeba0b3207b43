import { connectOverHttp, connectOverStdio, startOverHttp } from "@tripmate/testing/own-mcp";
import { prepareWorkbench } from "@tripmate/testing/workbench";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { callTool, SERVER, threadOn } from "./workbench.fixture.ts";

const LOST = /^Earlier variables were lost/;
let env, server, client;

beforeAll(async () => {
  env = await prepareWorkbench();
  server = await startOverHttp(SERVER, { ...env, TRIPMATE_WORKBENCH_CALL_SECONDS: "600" });
  client = await connectOverHttp(server.url);
}, 600_000);

afterAll(async () => {
  await client.close();
  await server.stop();
});

describe("python_repl", () => {
  test("prints in order, shows the last value, and keeps variables for any client", async () => {
    const code = "import sys\nx = 20\nprint('café')\nprint('err', file=sys.stderr)\nx + 1";
    expect((await threadOn(client, "shared").run(code)).text).toBe("café\nerr\n21");
    const replica = await connectOverHttp(server.url);
    onTestFinished(() => replica.close());
    expect((await threadOn(replica, "shared").run("```python\r\nx * 2\r\n```")).text).toBe("40");
  });

  test("an error shows the caller's lines and no library's, and keeps the variables", async () => {
    const thread = threadOn(client);
    const failed = await thread.run("import json\nx = 1\njson.loads('{')");
    expect(failed.isError).toBe(true);
    expect(failed.text).toMatch(/line 3.*\n.*json\.loads\('\{'\)[^]*JSONDecodeError/);
    expect(failed.text).not.toContain(".py");
    expect((await thread.run("1 +")).text).toContain("SyntaxError");
    expect((await thread.run("input()")).text).toContain("EOFError");
    expect((await thread.run("exit()")).text).toContain("SystemExit");
    expect((await thread.run("x")).text).toBe("1");
  });

  test("without a session, nothing lasts", async () => {
    await callTool(client, "python_repl", { code: "x = 1" });
    expect((await callTool(client, "python_repl", { code: "x" })).text).toContain("NameError");
  });

  test("says when a call ends the interpreter, and once more in the next", async () => {
    const thread = threadOn(client);
    const fatal = await thread.run("import os\nprint('bye')\nos._exit(3)");
    expect(fatal).toMatchObject({
      isError: true,
      text: expect.stringMatching(/^bye\n.*were lost/),
    });
    expect((await thread.run("1")).text).toMatch(LOST);
    expect((await thread.run("2")).text).toBe("2");
  });

  test("calls in one session run in order", async () => {
    const overStdio = await connectOverStdio(SERVER, env);
    onTestFinished(() => overStdio.close());
    const thread = threadOn(overStdio);
    const calls = ["seen = []", "sum(range(10**6)); seen.append(1)", "seen.append(2)", "seen"];
    const answers = await Promise.all(calls.map((code) => thread.run(code)));
    expect(answers.at(-1).text).toBe("[1, 2]");
  });

  test("a cancelled call stops, and the session goes on", async () => {
    const thread = threadOn(client);
    await thread.run("began = False");
    const spin = "import time\nbegan = True\ntime.sleep(500)";
    // A call that is cancelled before it began proves nothing, so try until one has begun.
    let after;
    for (let waitMs = 200; after?.text !== "True"; waitMs *= 2) {
      await expect(thread.run(spin, AbortSignal.timeout(waitMs))).rejects.toThrow();
      after = await thread.run("began");
      expect(after.isError).toBe(false);
    }
  });
});

describe("data_visualization", () => {
  const thread = () => threadOn(client, "charts");

  test("seaborn draws regression lines from python_repl's variables", async () => {
    await thread().run(`
import numpy as np, pandas as pd
noise = np.random.default_rng(1).normal(0, 40, 60)
trips = pd.DataFrame({"days": np.tile(np.arange(1, 31), 2), "style": ["budget"] * 30 + ["luxury"] * 30})
trips["cost"] = trips.days * np.where(trips["style"] == "budget", 10, 25) + noise`);
    const { text, pictures } = await thread().draw(`
grid = sns.lmplot(trips, x="days", y="cost", hue="style")
plt.show()
len(grid.ax.lines)`);
    expect(text).toBe("2\nPictures made: 1.");
    expect(pictures[0].subarray(1, 4).toString()).toBe("PNG");
    expect(pictures[0].readUInt32BE(16)).toBeGreaterThan(400);
  });

  test("a figure that was saved and closed comes back, once", async () => {
    const saved = await thread().draw("plt.plot([1, 2])\nplt.savefig('line.png')\nplt.close()");
    expect(saved.pictures).toHaveLength(1);
    expect(await thread().draw("pass")).toMatchObject({
      pictures: [],
      text: expect.stringContaining("No figure"),
    });
  });

  test("returns four pictures at most, and says so", async () => {
    const many = await thread().draw(
      "for _ in range(5): plt.figure(figsize=(1, 1)).text(0, 0, 'a')",
    );
    expect(many.pictures).toHaveLength(4);
    expect(many.text).toContain("1 left out");
  });
});

describe("attached files", () => {
  const name = "मेरी यात्रा 'plan'.csv";
  const read = `open(${JSON.stringify(name)}).read()`;

  test("appear in a running interpreter, read-only, and follow the caller's list", async () => {
    const thread = threadOn(client);
    await thread.run("import os");
    expect((await thread.list({ [name]: "é,1" })).structured).toEqual({ missing: [name] });
    await thread.send({ [name]: "é,1" });
    expect((await thread.list({ [name]: "é,1" })).structured).toEqual({ missing: [] });
    expect((await thread.run(`open(${JSON.stringify(name)}, "w")`)).text).toContain("Read-only");
    await thread.run(`os.remove(${JSON.stringify(name)})`);
    expect((await thread.run(read)).text).toBe("'é,1'");

    expect((await thread.list({ [name]: "new" })).structured).toEqual({ missing: [name] });
    await thread.send({ [name]: "new" });
    expect((await thread.run(read)).text).toBe("'new'");
    await thread.list({});
    expect((await thread.run("os.listdir()")).text).toBe("[]");
  });

  test("one named like a module does not break the tools", async () => {
    const thread = threadOn(client);
    await thread.send({ "csv.py": "raise RuntimeError" });
    expect((await thread.run("import csv\ncsv.excel.delimiter")).text).toBe("','");
  });

  test.each(["HTTP", "stdio"])("5 MB fits over %s, however JSON spells it", async (transport) => {
    const used =
      transport === "HTTP"
        ? await connectOverHttp(server.url)
        : await connectOverStdio(SERVER, env);
    onTestFinished(() => used.close());
    const thread = threadOn(used);
    const content = '"'.repeat(5 * 1024 * 1024);
    await thread.send({ "big.txt": content });
    expect((await thread.run("len(open('big.txt').read())")).text).toBe(String(content.length));
    expect((await thread.send({ "big.txt": `${content}.` })).text).toContain("at most 5 MB");
  });

  test.each(["../up.txt", "/tmp/a", "..", "", "a\0b", "é".repeat(128)])(
    "the name %j is refused",
    async (bad) => {
      const refused = await threadOn(client).send({ [bad]: "text" });
      expect(refused).toMatchObject({ isError: true, text: expect.stringContaining("must be") });
    },
  );

  test("one past the session's count or its size is refused", async () => {
    const [many, large] = [threadOn(client), threadOn(client)];
    await many.send(Object.fromEntries(Array.from({ length: 500 }, (_, at) => [at, "a"])));
    expect((await many.send({ more: "text" })).text).toContain("at most 500 files");

    const content = "a".repeat(5 * 1024 * 1024);
    for (const name of "0123456789") {
      expect((await large.send({ [name]: content })).isError).toBeFalsy();
    }
    expect((await large.send({ more: "text" })).text).toContain("50 MB in all");
  });
});
