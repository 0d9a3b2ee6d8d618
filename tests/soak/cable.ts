// A TCP link between one client and a server, which a test can break.
import { once } from "node:events";
import { connect, createServer } from "node:net";

export async function layCable(serverPort: () => number) {
  const sockets = new Set();
  let isUp = true;
  const proxy = createServer((near) => {
    if (!isUp) return near.destroy();
    const far = connect(serverPort(), "127.0.0.1");
    for (const [from, to] of [[near, far], [far, near]]) {
      sockets.add(from.setNoDelay(true));
      from.on("data", (bytes) => isUp && to.write(bytes));
      from.on("error", () => {});
      from.on("close", () => sockets.delete(from) && isUp && to.destroy());
    }
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const dropSockets = () => sockets.forEach((socket) => socket.destroy());
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    /** Both ends learn of it at once. */
    cut() {
      isUp = false;
      dropSockets();
    },
    /** Neither end is told, and what they send is lost. */
    silence: () => void (isUp = false),
    mend() {
      if (!isUp) dropSockets();
      isUp = true;
    },
    remove() {
      dropSockets();
      proxy.close();
    },
  };
}
