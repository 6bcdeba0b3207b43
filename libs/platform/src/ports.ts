import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** Below the ports that the system hands out, one of which another socket could get meanwhile. */
const FIRST_PORT = 11_000;
const PORT_COUNT = 21_000;

/** Counts on from a random place, so that one process never gives a port twice running. */
let offset = randomInt(PORT_COUNT);

/** A loopback port that is free now, for an address that must be known before its server starts. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = FIRST_PORT + (offset++ % PORT_COUNT);
    const probe = createServer().listen(port, "127.0.0.1");
    try {
      await once(probe, "listening");
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") continue;
      throw error;
    }
    await once(probe.close(), "close");
    return port;
  }
}
