// Live maps and bare sockets for the server's tests. All are closed when the test ends.
import { once } from "node:events";
import { createDecoder, readVarUint, readVarUint8Array } from "lib0/decoding";
import { expect, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import * as Y from "yjs";
import { connect, type LiveMap } from "../../shared/mod.ts";
import type { TileMap } from "../../shared/map/tile-map.ts";
import { encodePng } from "../../shared/picture/png.ts";
import { formatLink, type Link, parseLink } from "../../shared/sync/link.ts";
import { MESSAGE, savedMessage, SYNC, syncMessage } from "../../shared/sync/protocol.ts";
import { startServer, type TestServerOptions } from "./server.ts";

export async function ownServer(options?: TestServerOptions) {
  const server = await startServer(options);
  onTestFinished(() => server.close());
  return server;
}

export async function open(link: string | Link) {
  const map = await connect(typeof link === "string" ? link : formatLink(link));
  onTestFinished(() => map.close());
  return map;
}

export function paint(map: TileMap, x: number, y = 0) {
  map.layers[0].paint([{ x, y }], map.terrains[0]);
}

/** The top row: `#` where there is terrain. */
export function row(map: TileMap) {
  const [layer] = map.layers, { width } = map.settings.bounds!;
  return Array.from({ length: width }, (_, x) => layer.terrainAt(x, 0) ? "#" : ".").join("");
}

export function stateOf(map: LiveMap) {
  return expect.poll(() => map.status.state);
}

/** A 32x32 PNG of one shade. */
export function sheet(shade: number) {
  return encodePng({ width: 32, height: 32, data: new Uint8Array(32 * 32 * 4).fill(shade) });
}

/** A socket that says only what the test tells it to. */
export async function bareSocket(link: string | Link) {
  const { server, id, secret } = typeof link === "string" ? parseLink(link) : link;
  const address = `${server.replace("http", "ws")}/api/sync/${id}`;
  const socket = new WebSocket(address, secret ? ["grout", secret] : ["grout"]);
  const doc = new Y.Doc(), received: Uint8Array[] = [], waiting = new Map<number, () => void>();
  const closed = new Promise<{ code: number; reason: string }>((resolve) =>
    socket.on("close", (code, reason) => resolve({ code, reason: `${reason}` }))
  );
  socket.on("error", () => {});
  socket.on("message", (data: Uint8Array) => {
    const message = new Uint8Array(data), decoder = createDecoder(message);
    received.push(message);
    const type = readVarUint(decoder);
    if (type === MESSAGE.saved) waiting.get(readVarUint(decoder))?.();
    if (type === MESSAGE.sync && readVarUint(decoder) !== SYNC.step1) {
      Y.applyUpdate(doc, readVarUint8Array(decoder));
    }
  });
  onTestFinished(() => socket.terminate());
  await once(socket, "open");
  const send = (message: Uint8Array) => socket.send(message);
  /** True once the server has acknowledged all that was sent, or the code that it closed with. */
  const settle = (): Promise<true | number> => {
    const number = 1e9 + waiting.size;
    const answered = new Promise<true>((resolve) => waiting.set(number, () => resolve(true)));
    send(savedMessage(number));
    return Promise.race([answered, closed.then(({ code }) => code)]);
  };
  const sayStep2 = () => send(syncMessage(SYNC.step2, Uint8Array.of(0, 0)));
  const handshake = () => {
    send(syncMessage(SYNC.step1, Y.encodeStateVector(doc)));
    sayStep2();
    return settle();
  };
  return { socket, doc, received, closed, send, settle, sayStep2, handshake };
}

/** The update that an edit makes. */
export function updateOf(map: TileMap, edit: () => void) {
  let made!: Uint8Array;
  map.doc.once("update", (update) => made = update);
  edit();
  return made;
}
