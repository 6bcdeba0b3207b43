import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";

/** A route to a Redis on loopback, which can lose its connections without closing them. */
export async function startRoute(redisUrl: string) {
  const sockets = new Set<Socket>();
  const server = createServer((near) => {
    const far = connect(Number(new URL(redisUrl).port), "127.0.0.1");
    const ends = [near, far];
    const hangUp = () => ends.forEach((socket) => socket.destroy());
    for (const socket of ends) sockets.add(socket.setNoDelay().on("error", hangUp));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `redis://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** As a firewall does when it forgets them. New connections work. */
    loseConnections() {
      for (const socket of sockets) socket.unpipe().resume();
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
