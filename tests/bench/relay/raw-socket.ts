// A websocket that sends and only drains what it receives. Hundreds fit on one core, so the load
// generator is not what is measured.

import { Buffer } from "node:buffer";

/** A binary frame. Its mask is all zero, which leaves the payload as it is. */
export function frame(payload: Uint8Array) {
  const { length } = payload;
  const header = length < 126
    ? [0x82, 0x80 | length]
    : [0x82, 0x80 | 126, length >> 8, length & 255];
  return Buffer.concat([Uint8Array.of(...header, 0, 0, 0, 0), payload]);
}

const PONG = Uint8Array.of(0x8a, 0x80, 0, 0, 0, 0);
const drain = new Uint8Array(1 << 18);

export async function openRawSocket(address: string, protocols: string[]) {
  const { hostname, port, pathname } = new URL(address);
  const connection = await Deno.connect({ hostname, port: Number(port) });
  connection.setNoDelay(true);
  let written = Promise.resolve();
  const send = (bytes: Uint8Array) => {
    written = written.then(async () => {
      for (let at = 0; at < bytes.length;) at += await connection.write(bytes.subarray(at));
    }).catch(() => {});
  };
  send(Buffer.from([
    `GET ${pathname} HTTP/1.1`,
    `Host: ${hostname}:${port}`,
    "Connection: Upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    `Sec-WebSocket-Key: ${btoa("sixteen bytes...")}`,
    ...protocols.length > 0 ? [`Sec-WebSocket-Protocol: ${protocols.join(", ")}`] : [],
    "\r\n",
  ].join("\r\n")));
  const answer = new Uint8Array(12);
  await connection.read(answer);
  if (!Buffer.from(answer).toString().endsWith("101")) {
    throw new Error(`${address} refused a socket.`);
  }
  (async () => {
    while (await connection.read(drain) !== null);
  })().catch(() => {});
  // It reads no pings, so it answers unasked.
  const alive = setInterval(() => send(PONG), 3000);
  return {
    send,
    close() {
      clearInterval(alive);
      connection.close();
    },
  };
}
