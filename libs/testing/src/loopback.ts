import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

interface LoopbackServer {
  /** Such as "http://127.0.0.1:40123". */
  origin: string;
  /** Drops the connections that are still open, since a stand-in may be told to hang. */
  close: () => Promise<void>;
}

/** An HTTP server on a free port. */
export async function serveOnLoopback(listener: RequestListener): Promise<LoopbackServer> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  return {
    origin: `http://127.0.0.1:${port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
