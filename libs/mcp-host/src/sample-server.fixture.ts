import { once } from "node:events";
import { z } from "zod";
import { serveMcp } from "./serve.ts";

const tool = <Input extends z.ZodObject>(input: Input) => ({
  server: "sample",
  description: "A tool for tests.",
  input,
  output: z.object({ text: z.string() }),
  cacheSeconds: 0,
});

await serveMcp({
  name: "sample",
  tools: {
    shout: tool(z.object({ text: z.string().default("hello") })),
    leak: tool(z.object({})),
    pid: tool(z.object({})),
    visit: tool(z.object({ url: z.string() })),
    wait: tool(z.object({ url: z.string() })),
  },
  handlers: (env) => ({
    shout: ({ text }) => ({ text: text.toUpperCase() }),
    leak: () => {
      throw new Error(`The key ${env["SAMPLE_API_KEY"] ?? ""} was refused`);
    },
    pid: () => ({ text: String(process.pid) }),
    visit: async ({ url }) => ({ text: await (await fetch(url)).text() }),
    /** Reports to `url` when it has started and when it is aborted. */
    wait: async ({ url }, signal) => {
      const aborted = once(signal, "abort");
      await fetch(`${url}/started`);
      await aborted;
      await fetch(`${url}/aborted`);
      return { text: "aborted" };
    },
  }),
});
