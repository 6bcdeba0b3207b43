import { once } from "node:events";
import { createServer } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { freePort } from "./ports.ts";

it("gives no port twice, none that is taken, and none that the system hands out", async () => {
  const first = await freePort();
  const squatter = createServer().listen(first + 1, "127.0.0.1");
  onTestFinished(() => squatter.close());
  // If it fails, another process has the port, which serves as well.
  await once(squatter, "listening").catch(() => undefined);

  const ports = [first, ...(await Promise.all(Array.from({ length: 50 }, freePort)))];
  expect(new Set(ports).size).toBe(51);
  expect(ports).not.toContain(first + 1);
  expect(Math.max(...ports)).toBeLessThan(32_768);
});
